// RUN: %{refused} gcc %s | FileCheck %s
#include "../Inputs/check.h"

int main(void) {
  int bin[N], hashes[8] = {0};
  for (int i = 0; i < N; i++)
    bin[i] = i * i % 8;
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    hashes[bin[i]] = (hashes[bin[i]] * 31 + i) % 1000;
  print_checksum(hashes, 8);
}
// CHECK-NOT: {{.}}
// CHECK: -- run
// CHECK-NEXT: tornado: warning: loop 'main' ({{.*}}dependence-in-kernel.c:[[#@LINE-7]]) runs on the host:
// CHECK-SAME: two iterations updated the same element of 'hashes' [tornado-dependence]
// CHECK-NEXT: -- run with a device required
// CHECK-NEXT: tornado: error: {{.*}} [tornado-dependence]
