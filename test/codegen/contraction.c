// A kernel may fuse a multiplication with an addition just where the host compiler may. The choice
// is left to the device's compiler, so both must be in one expression.
//
// RUN: %{kernels} | FileCheck -DSTATE=ON %s
// RUN: %{kernels} -ffp-contract=off | FileCheck -DSTATE=OFF %s
// RUN: %{kernels} -ffp-contract=off -ffp-contract=fast | FileCheck -DSTATE=ON %s
// RUN: %{kernels} -std=c11 | FileCheck -DSTATE=OFF %s
// RUN: %{kernels} -std=c11 -ffast-math | FileCheck -DSTATE=ON %s

// CHECK: #pragma OPENCL FP_CONTRACT [[STATE]]
// CHECK-NOT: {{fma|mad}}(
// CHECK: = p.a{{_?}} * x{{_?}}[{{.*}}] + y{{_?}}[{{.*}}];
void saxpy(int n, float a, const float *x, float *y) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    y[i] = a * x[i] + y[i];
}
