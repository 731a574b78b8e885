// RUN: %{refused} gcc %s | FileCheck %s
// RUN: %{accepted} gcc -DCURED %s
// RUN: %{accepted} clang-19 %s
#include "../Inputs/check.h"

static int next(unsigned *seed) { return (*seed = *seed * 1664525 + 1013904223) >> 24; }
static int difference(int a, int b) { return a - b; }

int main(void) {
  int sum = 0;
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    unsigned seed = i;
    int gap = next(&seed) - next(&seed);
    sum += gap;
#ifdef CURED
    int first = next(&seed);
    sum += difference(first, next(&seed));
#else
    sum += difference(next(&seed), next(&seed));
#endif
  }
  printf("%d\n", sum);
}
// CHECK: evaluation-order.c:[[#@LINE-5]]:{{[0-9]+}}: warning: loop 'main' stays on the host:
// CHECK-SAME: one operand here changes what another uses{{.*}} [tornado-evaluation-order]
// CHECK: compute the operands in statements of their own
