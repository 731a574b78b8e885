// RUN: %{refused} gcc %s | FileCheck %s
// RUN: %{accepted} gcc -DCURED %s
#include "../Inputs/check.h"

#ifdef CURED
typedef double real;
#else
typedef long double real;
#endif

int main(void) {
  int out[N];
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    out[i] = (real)1000 / (i + 1);
  print_checksum(out, N);
}
// CHECK: unsupported-type.c:[[#@LINE-3]]:{{[0-9]+}}: warning: loop 'main' stays on the host:
// CHECK-SAME: it uses 'long double' [tornado-unsupported-type]
// CHECK: unsupported-type.c:[[#@LINE-7]]:{{[0-9]+}}: note: to offload this loop,
// CHECK-SAME: use float, double, or an integer of at most 64 bits
// CHECK: -- run
// CHECK-NEXT: -- run with a device required
// CHECK-NEXT: tornado: error: {{.*}} [tornado-unsupported-type]
