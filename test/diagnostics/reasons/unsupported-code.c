// RUN: %{refused} gcc %s | FileCheck %s
#include "../Inputs/check.h"

int main(void) {
  int out[N];
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    __asm__("nop");
    out[i] = 3 * i;
  }
  print_checksum(out, N);
}
// CHECK: unsupported-code.c:[[#@LINE-5]]:{{[0-9]+}}: warning: loop 'main' stays on the host:
// CHECK-SAME: it contains inline assembly [tornado-unsupported-code]
// CHECK: unsupported-code.c:[[#@LINE-9]]:{{[0-9]+}}: note: to offload this loop,
// CHECK-SAME: move this out of the loop
// CHECK: -- run
// CHECK-NEXT: -- run with a device required
// CHECK-NEXT: tornado: error: {{.*}} [tornado-unsupported-code]
