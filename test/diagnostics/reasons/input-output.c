// RUN: %{refused} gcc %s | FileCheck %s
#include "../Inputs/check.h"

int main(void) {
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    printf("%d\n", i * i);
}
// CHECK: input-output.c:[[#@LINE-2]]:{{[0-9]+}}: warning: loop 'main' stays on the host:
// CHECK-SAME: it calls 'printf', which does input or output [tornado-input-output]
// CHECK: input-output.c:[[#@LINE-6]]:{{[0-9]+}}: note: to offload this loop,
// CHECK-SAME: store the values in an array, and print them after the loop
// CHECK: -- run
// CHECK-NEXT: -- run with a device required
// CHECK-NEXT: tornado: error: {{.*}} [tornado-input-output]
