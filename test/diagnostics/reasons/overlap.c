// RUN: %{refused} gcc %s | FileCheck %s
// RUN: %{accepted} gcc -DCURED %s
#include "../Inputs/check.h"

static void step(int *to, const int *from, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    to[i] = 3 * from[i] % 1000;
}
// CHECK-NOT: {{.}}
// CHECK: -- run
// CHECK-NEXT: tornado: warning: loop 'step' ({{.*}}overlap.c:[[#@LINE-6]]) runs on the host:
// CHECK-SAME: 'to', written at line [[#@LINE-5]], and 'from', read at line [[#@LINE-5]],
// CHECK-SAME: are shifted views of one array [tornado-overlap]
// CHECK-NEXT: -- run with a device required
// CHECK-NEXT: tornado: error: {{.*}} [tornado-overlap]

int main(void) {
  int block[N] = {1, 2, 3};
  for (int round = 0; round < 3; round++)
#ifdef CURED
    step(block + N / 2, block, N / 2);
#else
    step(block + 1, block, N / 2);
#endif
  print_checksum(block, N);
}
