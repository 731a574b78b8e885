// Functions, operators, lambdas and containers leave only their arithmetic, at any level of
// optimisation. A math function becomes OpenCL's own.
//
// RUN: %{kernels} -O0 | FileCheck %s
// RUN: %{kernels} -O2 | FileCheck %s
#include <cmath>
#include <vector>

struct Metres {
  float value;
  Metres operator*(float factor) const { return {value * factor}; }
};

__attribute__((noinline)) static float softened(float x) { return std::sqrt(x + 0.25f); }

void stretch(const std::vector<Metres> &from, std::vector<float> &to, float factor) {
  auto apply = [factor](Metres length) { return softened((length * factor).value); };
#pragma tornado parallel
  for (std::size_t i = 0; i < from.size(); i++)
    to[i] = apply(from[i]);
}
// CHECK-NOT: {{softened|operator|_Z}}
// CHECK: #define BUFFERS {{.*}} buffer0, {{[^,]*}} buffer1{{$}}
// CHECK-NOT: {{softened|operator|_Z}}
// CHECK: void iteration(
// CHECK-NOT: {{softened|operator|_Z}}
// CHECK: sqrt({{.*}} + 0.25f)
// CHECK-NOT: {{softened|operator|_Z}}
// CHECK: kernel void run(
