// RUN: %{refused} gcc %s | FileCheck %s
#include "../Inputs/check.h"

int main(void) {
  int twice(int x) { return 2 * x; }
  int out[N];
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    out[i] = 3 * i;
  print_checksum(out, twice(N / 2));
}
// CHECK: clang-rejects.c:[[#@LINE-7]]:{{[0-9]+}}: warning: loop 'main' stays on the host:
// CHECK-SAME: Clang cannot compile this file: function definition is not allowed here [tornado-clang-rejects]
// CHECK: clang-rejects.c:[[#@LINE-7]]:{{[0-9]+}}: note: to offload this loop,
// CHECK-SAME: move the loop to a file that Clang can compile too
// CHECK: -- run
// CHECK-NEXT: -- run with a device required
// CHECK-NEXT: tornado: error: {{.*}} [tornado-clang-rejects]
