// The small types cost nothing in a kernel: it has as many operators, subscripts, calls and loops as
// the kernel of the same work in plain numbers, and nothing in private memory.
//
// DEFINE: %{body} = tornado translate --strict --emit=opencl %s -o - -- -O0
// DEFINE: %{innermost} = sed -n '/Variant .fine-2d/,/^kernel/p' | sed '/^ *\/\//d; /CHECK_\|CLAIM_\|FAIL/d'
// DEFINE: %{count} = grep -oE ' [-+*/?] |\[|\b(sqrt|while|for|if|goto)\b' | sort | uniq -c
// RUN: %{body} | %{innermost} > %t.typed
// RUN: %{body} -DPLAIN | %{innermost} > %t.plain
// RUN: cat %t.typed | %{count} > %t.counts
// RUN: cat %t.plain | %{count} | diff - %t.counts
// RUN: FileCheck --implicit-check-not='{{double|private|_Z|while}}' %s < %t.typed
// CHECK: void iteration(
// CHECK: sqrt(
// CHECK: kernel void run
#include <tornado/Types.h>

using namespace tornado::types;

#ifndef PLAIN
void shade(Image<float3> &out, const Image<float3> &in, const float4x4 &pose, float3 up) {
#pragma tornado parallel
  for (int y = 0; y < out.height(); ++y)
    for (int x = 0; x < out.width(); ++x)
      out(x, y) = normalize(cross(transform_point(pose, in(x, y)), up)) * 0.5;
}
#else
struct Point {
  float x, y, z;
};

void shade(Point *out, int width, int height, const Point *in, int pitch, const float *m, Point up) {
#pragma tornado parallel
  for (int y = 0; y < height; ++y)
    for (int x = 0; x < width; ++x) {
      const Point &p = in[y * pitch + x];
      const float a = m[0] * p.x + m[1] * p.y + m[2] * p.z + m[3];
      const float b = m[4] * p.x + m[5] * p.y + m[6] * p.z + m[7];
      const float c = m[8] * p.x + m[9] * p.y + m[10] * p.z + m[11];
      const float u = b * up.z - c * up.y, v = c * up.x - a * up.z, w = a * up.y - b * up.x;
      const float scale = 1 / std::sqrt(u * u + v * v + w * w);
      out[y * width + x] = {u * scale * 0.5F, v * scale * 0.5F, w * scale * 0.5F};
    }
}
#endif
