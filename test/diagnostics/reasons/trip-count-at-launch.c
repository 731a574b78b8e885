// RUN: %{refused} gcc %s | FileCheck %s
#include "../Inputs/check.h"

static void fill(int *ring, unsigned char limit) {
#pragma tornado parallel
  for (unsigned char i = 0; i < limit; i += 7)
    ring[i] = i + 1;
}
// CHECK-NOT: {{.}}
// CHECK: -- run
// CHECK-NEXT: tornado: warning: loop 'fill' ({{.*}}trip-count-at-launch.c:[[#@LINE-6]]) runs on the host:
// CHECK-SAME: its counter would wrap round before it ends [tornado-trip-count]
// CHECK-NEXT: -- run with a device required
// CHECK-NEXT: tornado: error: {{.*}} [tornado-trip-count]

int main(void) {
  int ring[256] = {0};
  // The counter steps over this limit, from 252 to 3.
  fill(ring, 254);
  print_checksum(ring, 256);
}
