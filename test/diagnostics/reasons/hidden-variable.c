// RUN: %{refused} gcc %s | FileCheck %s
// RUN: %{accepted} gcc -DCURED %s
#include "../Inputs/check.h"

static int scale(int x) {
#ifdef CURED
  static const int factors[2] = {3, 5};
#else
  static int factors[2] = {3, 5};
#endif
  return factors[x % 2] * x;
}

int main(void) {
  int out[N];
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    out[i] = scale(i);
  print_checksum(out, N);
}
// CHECK: hidden-variable.c:[[#@LINE-10]]:{{[0-9]+}}: warning: loop 'main' stays on the host:
// CHECK-SAME: it uses 'factors', which cannot be named from outside [tornado-hidden-variable]
// CHECK: hidden-variable.c:[[#@LINE-7]]:{{[0-9]+}}: note: to offload this loop,
// CHECK-SAME: pass the variable in as an argument, or make it a constant
// CHECK: -- run
// CHECK-NEXT: -- run with a device required
// CHECK-NEXT: tornado: error: {{.*}} [tornado-hidden-variable]
