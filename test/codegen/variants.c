// Each variant has a name, its preconditions, and a source of its own after the shared prelude.
//
// RUN: %{kernels} > %t.cl && FileCheck %s < %t.cl
// RUN: tornado translate --emit=bundle %s -o %t && tornado inspect %t | FileCheck %s
// RUN: tornado inspect --brief %t | grep -x '  variants: fine, lanes, coarse, coarse-lanes'
// RUN: sed -n "/^.. Variant 'fine'/,/^.. Variant 'lanes'/{p;/'lanes'/q}" %t.cl > %t.fine
// RUN: test $(wc -l < %t.fine) -le 20 && not grep '#' %t.fine

// CHECK-LABEL: // saxpy,
// CHECK: } parameters_t;
// CHECK: // Variant 'fine': a work-item for each iteration.
// CHECK-NEXT: void iteration(
// CHECK: kernel void run(
// CHECK: EACH_LEVEL(FOR_EACH)
// CHECK: // Variant 'lanes':
// CHECK: void lockstep(
// CHECK: // Variant 'coarse':
// CHECK-NOT: lockstep
// CHECK: // Variant 'coarse-lanes':
void saxpy(int n, float a, const float *x, float *y) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    y[i] = a * x[i] + y[i];
}

// CHECK-LABEL: // multiply,
// CHECK: // Variant 'fine-2d':
// CHECK-NEXT: // Only if the outer 2 loops are independent.
// CHECK: // Variant 'tiles':
// CHECK-NEXT: // Only if no array that is written overlaps another.
// CHECK-NEXT: // Only if no iteration can give up.
void multiply(int n, const float *a, const float *b, float *c) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        c[i * n + j] += a[i * n + k] * b[k * n + j];
}
