// RUN: %{refused} gcc %s | FileCheck %s
// RUN: %{accepted} gcc -DCURED %s
#include "../Inputs/check.h"

int main(void) {
  int out[N] = {0};
#ifdef CURED
#pragma tornado parallel
  for (int k = 0; k < 7; k++)
    out[1 << k] = 1 << k;
#else
#pragma tornado parallel
  for (int i = 1; i < N; i *= 2)
    out[i] = i;
#endif
  print_checksum(out, N);
}
// CHECK: trip-count.c:[[#@LINE-5]]:{{[0-9]+}}: warning: loop 'main' stays on the host:
// CHECK-SAME: the number of its iterations is not known when it starts [tornado-trip-count]
// CHECK: trip-count.c:[[#@LINE-8]]:{{[0-9]+}}: note: to offload this loop,
// CHECK-SAME: compare a counter with a bound that is computed before the loop
// CHECK: -- run
// CHECK-NEXT: -- run with a device required
// CHECK-NEXT: tornado: error: {{.*}} [tornado-trip-count]
