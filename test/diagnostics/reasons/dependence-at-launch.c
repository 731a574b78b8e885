// RUN: %{refused} gcc %s | FileCheck %s
#include "../Inputs/check.h"

static void extend(int *a, int lag) {
#pragma tornado parallel
  for (int i = lag; i < N; i++)
    a[i] = a[i - lag] + 1;
}
// CHECK-NOT: {{.}}
// CHECK: -- run
// CHECK-NEXT: tornado: warning: loop 'extend' ({{.*}}dependence-at-launch.c:[[#@LINE-6]]) runs on the host:
// CHECK-SAME: 'a', written at line [[#@LINE-5]], and 'a', read at line [[#@LINE-5]],
// CHECK-SAME: are the same element in different iterations [tornado-dependence]
// CHECK-NEXT: -- run with a device required
// CHECK-NEXT: tornado: error: {{.*}} [tornado-dependence]

int main(void) {
  int a[N] = {5, 9, 2};
  extend(a, 3);
  print_checksum(a, N);
}
