// A kernel keeps the source's names, and says which line each statement comes from. A suffix keeps
// a name apart from OpenCL's own words.
//
// RUN: %{kernels} | FileCheck %s

// CHECK: // brighten, from {{.*}}source-names.c:[[#@LINE+5]]
// CHECK: float gain{{_?}};
// CHECK: void iteration({{.*}} image{{_?}},
// CHECK-NEXT: counter_t pixel{{_?}} =
void brighten(int count, float gain, const float *image, float *local) {
#pragma tornado parallel
  for (int pixel = 0; pixel < count; pixel++)
    local[pixel] = gain * image[pixel];
}
// CHECK: source-names.c:[[#@LINE-2]]
// CHECK-NEXT: local_[{{.*}}pixel{{_?}}] = p.gain{{_?}} * image{{_?}}[{{.*}}pixel{{_?}}];
// CHECK: kernel void run(
