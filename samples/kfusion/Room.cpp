// Renders the room's frames. This is plain host code, so that a profile shows the pipeline alone.
#include "Sequence.h"

#include <algorithm>
#include <limits>
#include <numbers>

namespace kfusion {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();

enum class Shape { box, ball };

/// A box, or the ellipsoid that fills it.
struct Solid {
  float3 low, high;
  Shape shape = Shape::box;
};

// The origin is on the floor in the middle of the room. y points down, so heights are negative.
constexpr float3 roomOrigin = {2.4F, 3.6F, 2.4F};
constexpr Solid walls = {{-2.2, -2.5, -2.2}, {2.2, 0, 2.2}};
constexpr Solid furniture[] = {
    // A sofa with two cushions, under a picture.
    {{-1.0, -0.42, 1.35}, {0.8, 0, 2.2}},
    {{-1.0, -0.9, 1.95}, {0.8, 0, 2.2}},
    {{-1.2, -0.62, 1.3}, {-1.0, 0, 2.2}},
    {{0.8, -0.62, 1.3}, {1.0, 0, 2.2}},
    {{-0.95, -0.82, 1.7}, {-0.45, -0.38, 1.98}, Shape::ball},
    {{0.25, -0.82, 1.7}, {0.75, -0.38, 1.98}, Shape::ball},
    {{-0.7, -1.85, 2.13}, {0.5, -1.2, 2.2}},
    // A table with a vase and a book.
    {{-0.6, -0.48, 0.35}, {0.5, -0.38, 0.95}},
    {{-0.5, -0.38, 0.45}, {-0.38, 0, 0.85}},
    {{0.28, -0.38, 0.45}, {0.4, 0, 0.85}},
    {{-0.4, -0.8, 0.55}, {-0.18, -0.46, 0.77}, Shape::ball},
    {{0.05, -0.55, 0.5}, {0.35, -0.48, 0.72}},
    // A standard lamp.
    {{1.4, -0.08, 1.5}, {1.8, 0, 1.9}},
    {{1.55, -1.4, 1.65}, {1.65, 0, 1.75}},
    {{1.35, -1.75, 1.45}, {1.85, -1.3, 1.95}, Shape::ball},
    // A sideboard with a screen, and a ball in front of it.
    {{1.7, -0.65, -0.4}, {2.2, 0, 1.1}},
    {{1.95, -1.4, -0.15}, {2.07, -0.65, 0.85}},
    {{1.0, -0.4, 0.55}, {1.4, 0, 0.95}, Shape::ball},
    // Shelves with books.
    {{-2.2, -1.9, 0.0}, {-1.8, 0, 0.1}},
    {{-2.2, -1.9, 1.1}, {-1.8, 0, 1.2}},
    {{-2.2, -0.5, 0.1}, {-1.8, 0, 1.1}},
    {{-2.2, -1.2, 0.1}, {-1.8, -1.1, 1.1}},
    {{-2.2, -1.9, 0.1}, {-1.8, -1.8, 1.1}},
    {{-2.2, -0.85, 0.1}, {-1.88, -0.5, 0.55}},
    {{-2.2, -1.5, 0.7}, {-1.88, -1.2, 1.1}},
    // A plant in a pot, and a stool.
    {{-1.9, -0.4, 1.55}, {-1.55, 0, 1.9}},
    {{-2.03, -1.25, 1.42}, {-1.42, -0.35, 2.03}, Shape::ball},
    {{-1.45, -0.4, 0.1}, {-1.05, 0, 0.5}},
};

/// The multiples of `ray` at which it enters and leaves a box. It misses if they are out of order.
float2 crossBox(const Solid &box, float3 eye, float3 ray) {
  const float3 toLow = (box.low - eye) / ray, toHigh = (box.high - eye) / ray;
  return {greatest(min(toLow, toHigh)), least(max(toLow, toHigh))};
}

float2 crossBall(const Solid &ball, float3 eye, float3 ray) {
  const float3 radii = (ball.high - ball.low) / 2;
  const float3 from = (eye - ball.low) / radii - 1, along = ray / radii;
  const float middle = -dot(from, along) / dot(along, along);
  const float square = middle * middle - (dot(from, from) - 1) / dot(along, along);
  return square < 0 ? float2{infinity, 0} : middle + float2{-1, 1} * std::sqrt(square);
}

struct Window {
  int2 begin, end;
};

/// The pixels that a solid may cover.
Window windowOf(const Solid &solid, const Pose &pose, Camera camera) {
  const float2 extent = {sensorWidth, sensorHeight};
  float2 low = extent, high = {};
  for (int corner = 0; corner < 8; ++corner) {
    float3 point = transform_point(rigid_inverse(pose), generate<3>([&](int axis) {
                                     return (corner >> axis & 1 ? solid.high : solid.low)[axis];
                                   }));
    point.z = std::max(point.z, 0.01F);
    low = min(low, camera.project(point));
    high = max(high, camera.project(point) + 1);
  }
  return {convert<int>(max(low, {})), convert<int>(min(high, extent))};
}

/// A reproducible number with mean 0 and deviation 1, from the sum of a hash's four bytes.
float noise(std::uint32_t seed) {
  for (int round = 0; round < 2; ++round)
    seed = (seed ^ seed >> 15) * 2654435761U;
  seed ^= seed >> 15;
  return (sum(generate<4>([seed](int byte) { return int(seed >> 8 * byte & 255); })) - 510) / 148.F;
}

class Room : public Sequence {
public:
  int length() const override { return 880; }
  Camera camera() const override { return {{481.2F, 480}, {319.5F, 239.5F}}; }

  Pose start() const override {
    return affine(linear_part(poseAt(0)), translation(poseAt(0)) + roomOrigin);
  }

  std::optional<Pose> truth(int index) const override { return poseAt(index); }

  void read(int index, Frame &frame) const override {
    const Pose pose = poseAt(index);
    const float3 eye = translation(pose);
    Image<float3> rays(frame.extent());
    Image<float> depth(frame.extent());
    for (int y = 0; y < sensorHeight; ++y)
      for (int x = 0; x < sensorWidth; ++x) {
        rays(x, y) = transform_direction(pose, camera().ray(x, y));
        depth(x, y) = crossBox(walls, eye, rays(x, y)).y;
      }

    for (const Solid &solid : furniture) {
      const Window window = windowOf(solid, pose, camera());
      for (int y = window.begin.y; y < window.end.y; ++y)
        for (int x = window.begin.x; x < window.end.x; ++x) {
          const float2 span = solid.shape == Shape::box ? crossBox(solid, eye, rays(x, y))
                                                        : crossBall(solid, eye, rays(x, y));
          if (span.x > 0 && span.x <= span.y)
            depth(x, y) = std::min(depth(x, y), span.x);
        }
    }

    // The error of a structured-light sensor grows with the square of the depth.
    std::uint32_t seed = index * frame.size();
    std::transform(depth.begin(), depth.end(), frame.begin(), [&seed](float z) {
      return static_cast<std::uint16_t>((z + 0.0015F * z * z * noise(seed++)) * unitsPerMetre);
    });
  }

private:
  /// A loop of 5 m, on which the camera looks from side to side and up and down.
  Pose poseAt(int index) const {
    const float phase = 2 * std::numbers::pi_v<float> * index / length();
    const float3 place = {-0.8F * std::sin(phase), -1.4F + 0.15F * std::sin(3 * phase),
                          -0.9F - 0.6F * std::cos(phase)};
    const float pan = 0.9F * std::sin(phase), tilt = -0.25F + 0.15F * std::sin(2 * phase);
    const float roll = 0.06F * std::sin(5 * phase);
    return affine(rotation(float3{0, pan, 0}) * rotation(float3{tilt, 0, 0}) *
                      rotation(float3{0, 0, roll}),
                  place);
  }
};

} // namespace

std::unique_ptr<Sequence> makeRoom() { return std::make_unique<Room>(); }

} // namespace kfusion
