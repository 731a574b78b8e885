// RUN: %{refused} gcc %s | FileCheck %s
#include "../Inputs/check.h"

int main(void) {
  int out[N], state = 1;
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    out[i] = state;
    state = (state * 31 + i) % 1000;
  }
  print_checksum(out, N);
}
// CHECK: dependence-scalar.c:[[#@LINE-5]]:{{[0-9]+}}: warning: loop 'main' stays on the host:
// CHECK-SAME: this uses the value that an earlier iteration left in 'state' [tornado-dependence]
// CHECK: dependence-scalar.c:[[#@LINE-6]]:{{[0-9]+}}: note: 'state' gets its new value here
// CHECK: dependence-scalar.c:[[#@LINE-10]]:{{[0-9]+}}: note: to offload this loop,
// CHECK-SAME: write to a second array, or name scratch variables in a 'private' clause
// CHECK: -- run
// CHECK-NEXT: -- run with a device required
// CHECK-NEXT: tornado: error: {{.*}} [tornado-dependence]
