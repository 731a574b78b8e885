// RUN: %{refused} gcc %s | FileCheck %s
// RUN: %{accepted} gcc -DCURED %s
#include "../Inputs/check.h"

static int depth(int n) {
#ifdef CURED
  int levels = 0;
  for (; n; n /= 2)
    levels++;
  return levels;
#else
  int bits[n % 3 + 1];
  for (int k = 0; k <= n % 3; k++)
    bits[k] = n > 0;
  return n ? depth(n / 2) + bits[n % 2 * (n % 3)] : 0;
#endif
}

int main(void) {
  int out[N];
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    out[i] = depth(i);
  print_checksum(out, N);
}
// CHECK: recursion.c:[[#@LINE-3]]:{{[0-9]+}}: warning: loop 'main' stays on the host:
// CHECK-SAME: it calls 'depth', which is recursive and has an array of variable length [tornado-recursion]
// CHECK: recursion.c:[[#@LINE-7]]:{{[0-9]+}}: note: to offload this loop,
// CHECK-SAME: rewrite the recursion as a loop
// CHECK: -- run
// CHECK-NEXT: -- run with a device required
// CHECK-NEXT: tornado: error: {{.*}} [tornado-recursion]
