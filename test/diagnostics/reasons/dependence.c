// RUN: %{refused} gcc %s | FileCheck %s
// RUN: %{accepted} gcc -DCURED %s
#include "../Inputs/check.h"

int main(void) {
  int a[N], b[N] = {0};
  for (int i = 0; i < N; i++)
    a[i] = i % 7;
#pragma tornado parallel
  for (int i = 1; i < N; i++) {
#ifdef CURED
    b[i] = a[i - 1] + 1;
#else
    int before = a[i - 1];
    a[i] = before + 1;
#endif
  }
  print_checksum(a, N);
  print_checksum(b, N);
}
// CHECK: dependence.c:[[#@LINE-7]]:{{[0-9]+}}: warning: loop 'main' stays on the host:
// CHECK-SAME: this reads an element of 'a' that another iteration writes [tornado-dependence]
// CHECK: dependence.c:[[#@LINE-8]]:{{[0-9]+}}: note: 'a' is written here
// CHECK: dependence.c:[[#@LINE-15]]:{{[0-9]+}}: note: to offload this loop,
// CHECK-SAME: write to a second array, or name scratch variables in a 'private' clause
// CHECK: -- run
// CHECK-NEXT: -- run with a device required
// CHECK-NEXT: tornado: error: {{.*}} [tornado-dependence]
