// RUN: %{refused} gcc %s | FileCheck %s
// RUN: %{accepted} gcc -DCURED %s
#include "../Inputs/check.h"

int main(void) {
  int a[N], first = N;
  for (int i = 0; i < N; i++)
    a[i] = i * 7 % 30;
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
#ifdef CURED
    if (a[i] == 11 && i < first)
      first = i;
#else
    if (a[i] == 11) {
      first = i;
      break;
    }
#endif
  }
  printf("%d\n", first);
}
// CHECK: early-exit.c:[[#@LINE-6]]:{{[0-9]+}}: warning: loop 'main' stays on the host:
// CHECK-SAME: 'break' leaves it early [tornado-early-exit]
// CHECK: early-exit.c:[[#@LINE-16]]:{{[0-9]+}}: note: to offload this loop,
// CHECK-SAME: let every iteration run, and record the result in a variable
// CHECK: -- run
// CHECK-NEXT: -- run with a device required
// CHECK-NEXT: tornado: error: {{.*}} [tornado-early-exit]
