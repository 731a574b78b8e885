// RUN: %{refused} gcc %s %S/../Inputs/noise.c | FileCheck %s
// RUN: env TORNADO_FLAGS=--tornado-whole-program %{accepted} gcc %s %S/../Inputs/noise.c
#include "../Inputs/check.h"

int noise(int i);

int main(void) {
  int out[N];
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    out[i] = noise(i);
  print_checksum(out, N);
}
// CHECK: missing-definition.c:[[#@LINE-3]]:{{[0-9]+}}: warning: loop 'main' stays on the host:
// CHECK-SAME: it calls 'noise', whose definition is not visible [tornado-missing-definition]
// CHECK: missing-definition.c:[[#@LINE-7]]:{{[0-9]+}}: note: to offload this loop,
// CHECK-SAME: define it in a header, or compile and link every file with --tornado-whole-program
// CHECK: -- run
// CHECK-NEXT: -- run with a device required
// CHECK-NEXT: tornado: error: {{.*}} [tornado-missing-definition]
