// A reduction is combined in local memory, and finished by a second kernel or by the last group. Its
// only atomic counts the groups, since any other's order would change a sum's bits from run to run.
//
// RUN: %{kernels} | grep -v 'atomic_inc(arrivals)' | FileCheck --implicit-check-not=atom %s

// CHECK-LABEL: // dot,
// CHECK: double [[TOTAL:total_?]];
// CHECK: void combine(
// CHECK-NEXT: a->[[TOTAL]] = a->[[TOTAL]] + b.[[TOTAL]];
// CHECK: barrier(CLK_LOCAL_MEM_FENCE);
// CHECK: = p.[[TOTAL]];
// CHECK: local state_t
// CHECK: leave_partial(
// CHECK: void store_results(
// CHECK: take_partials(
// CHECK: kernel void finish(
// CHECK: store_results(
// CHECK: kernel void run(
double dot(int n, const double *x, const double *y, double total) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    total += x[i] * y[i];
  return total;
}

// A scratch variable is no reduction.
// CHECK-LABEL: // square,
// CHECK-NOT: barrier
// CHECK: kernel void run(
// CHECK-NOT: kernel void {{[^r]}}
void square(int n, double *x) {
  double scratch;
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    scratch = x[i];
    x[i] = scratch * scratch;
  }
}
