// RUN: %{refused} gcc -fsingle-precision-constant %s | FileCheck %s
// RUN: %{accepted} gcc %s
#include "../Inputs/check.h"

int main(void) {
  int out[N];
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    out[i] = (int)(16777217.0 * i) % 7;
  print_checksum(out, N);
}
// CHECK: host-flag.c:[[#@LINE-5]]:{{[0-9]+}}: warning: loop 'main' stays on the host:
// CHECK-SAME: no kernel can follow the flag -fsingle-precision-constant [tornado-host-flag]
// CHECK: host-flag.c:[[#@LINE-7]]:{{[0-9]+}}: note: to offload this loop,
// CHECK-SAME: compile this file without that flag
// CHECK: -- run
// CHECK-NEXT: -- run with a device required
// CHECK-NEXT: tornado: error: {{.*}} [tornado-host-flag]
