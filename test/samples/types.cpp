// The small types give known answers: as C++11 from an installed prefix with no Tornado, and in a
// kernel.
//
// RUN: %{scratch} && cmake --install %{build} --prefix prefix > /dev/null
// DEFINE: %{warnings} = -pedantic -Wall -Wextra -Wshadow -Werror -Wno-unknown-pragmas
// RUN: g++ -std=c++11 %{warnings} -Iprefix/include %s -o plain && ./plain
// RUN: tornado-g++ -O1 --tornado-strict %s -o offloaded
// RUN: env TORNADO_ZERO_COPY=0 %{offloads} ./offloaded
#include <tornado/Types.h>

#include <cstdio>

using namespace tornado::types;

static_assert(sizeof(float3) == 12 && sizeof(uchar4) == 4 && sizeof(double4x4) == 128, "no padding");
static_assert(std::is_trivial<float3>::value && std::is_trivial<float4x4>::value, "plain data");

template <class A, class B, class = void> struct Multiplies : std::false_type {};
template <class A, class B>
struct Multiplies<A, B, decltype(void(A() * B()))> : std::true_type {};
static_assert(Multiplies<float3, double>::value && Multiplies<uchar4, int>::value, "");
static_assert(!Multiplies<int3, float>::value && !Multiplies<float3, int3>::value, "");
static_assert(!Multiplies<float3x3, float4>::value, "");

#define EXPECT(...) failed = (__VA_ARGS__) ? failed : __LINE__

static bool near(float3 a, float3 b) { return distance(a, b) < 1e-5F; }

// `one` is 1, which the compiler does not know. The result is the last line that failed, or 0.
static int check(int one, const Image<float> &image, const Volume<uchar2> &volume) {
  int failed = 0;
  const float3 a = float3{1, 2, 3} * one, b = {4, -5, 6};
  EXPECT(a + b == float3{5, -3, 9} && a - b == float3{-3, 7, -3} && a * b == float3{4, -10, 18});
  EXPECT(b / a == float3{4, -2.5, 2} && 6 / a == float3{6, 3, 2} && 1 - a == -float3{0, 1, 2});
  EXPECT(a != float3{1, 2, 4} && a[one] == 2 && a[one + 1] == 3 && a.xy() == float2{1, 2});
  float3 c = a;
  c += b, c *= 2, c -= 1, c /= a;
  c[one - 1] += 1;
  EXPECT(c.xy() == float2{10, -3.5});
  EXPECT(dot(a, b) == 12 && cross(a, b) == float3{27, 6, -13} && length(float2{3, 4} * one) == 5);
  EXPECT(near(normalize(float3{0, 3, 4} * one), {0, 0.6F, 0.8F}));
  EXPECT(min(a, b) == float3{1, -5, 3} && max(a, b) == float3{4, 2, 6} && abs(-a) == a);
  EXPECT(clamp(b, -a, a) == float3{1, -2, 3} && mix(a, b, 0.5F) == float3{2.5, -1.5, 4.5});
  EXPECT(sum(a) == 6 && least(a * b) == -10 && greatest(a) == 3);
  EXPECT(floor(a / -2) == float3{-1, -1, -2} && convert<int>(a / -2) == int3{0, -1, -1});
  const uchar4 bytes = uchar4{0, 100, 200, 255} * one;
  EXPECT(bytes + 100 == uchar4{100, 200, 44, 99} && bytes / 256 == uchar4{} && bytes[3] == 255);
  EXPECT(broadcast<4>(one) == int4{1, 1, 1, 1});

  const Matrix<float, 2, 3> wide = {{a, b}};
  EXPECT(wide * a == float2{14, 12} && wide.column(one) == float2{2, -5} && wide[1][2] == 6);
  EXPECT(wide * transpose(wide) == float2x2{{{14, 12}, {12, 77}}});
  float2x2 m = outer(a.xy(), b.xy());
  m += 2 * float2x2::identity(), m -= float2x2::identity(), m *= float2x2{{{0, 1}, {1, 0}}};
  EXPECT(m == float2x2{{{-5, 5}, {-9, 8}}} && m != transpose(m));
  const float4x4 pose = affine(rotation(float3{0, 0, 1.5707964F} * one), b);
  EXPECT(near(transform_direction(pose, a), {-2, 1, 3}) && translation(pose) == b);
  EXPECT(near(transform_point(pose, a), {2, -4, 9}));
  EXPECT(near((pose * float4{1, 2, 3, 1}).xyz(), {2, -4, 9}));
  EXPECT(near(transform_point(rigid_inverse(pose), {2, -4, 9}), a));
  EXPECT(rotation(a - a) == float3x3::identity());

  EXPECT(image(one, 1) == 11 && image[{2, one}] == 12 && image.clamped({-one, 9}) == 10);
  EXPECT(image.contains({2, one}) && !image.contains({3, one}) && !image.contains({0, -one}));
  EXPECT(interpolate(image, float2{1.25, 0.5} * one) == 6.25F);
  EXPECT(interpolate(image, float2{-0.5, 7} * one) == 10 && interpolate(image, {2.5, -3}) == 2);
  EXPECT(volume(one, 2, 3).x == 57 && volume.clamped({9, one, -9}).x == 5);
  const auto real = [](uchar2 voxel) { return convert<float>(voxel); };
  EXPECT(interpolate(volume, float3{0.5, 1.25, 2.5} * one, real) == float2{45.5, 7});
  return failed;
}

static bool isRefused(int3 extent) {
  try {
    return Volume<char>(extent).size() == 1;
  } catch (const std::length_error &) {
    return true;
  }
}

int main(int argc, char **) {
  Image<float> image(3, 2);
  for (int at = 0; at < 6; ++at)
    image.data()[at] = at / 3 * 10 + at % 3;
  Volume<uchar2> volume(2, 3, 4, {0, 7});
  for (int at = 0; at < 24; ++at)
    volume.data()[at].x = at % 2 + at / 2 % 3 * 4 + at / 6 * 16;

  Image<int> results(2, 1, argc);
#pragma tornado parallel
  for (int &result : results)
    result = check(result, image, volume);

  int failed = results(1, 0);
  EXPECT(volume.extent() == int3{2, 3, 4} && volume.depth() == 4 && volume.size() == 24);
  EXPECT(isRefused({-1, -1, 2}) && isRefused({65536, 65536, 1}) && !isRefused({0, 5, 5}));
  if (failed)
    std::printf("line %d failed\n", failed);
  return failed != 0;
}
