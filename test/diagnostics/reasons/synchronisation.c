// RUN: %{refused} gcc %s | FileCheck %s
// RUN: %{accepted} gcc -DCURED %s
#include "../Inputs/check.h"
#include <stdlib.h>

int main(void) {
  int noise[N];
#pragma tornado parallel
  for (int i = 0; i < N; i++)
#ifdef CURED
    noise[i] = (i * 1103515245u + 12345) >> 16;
#else
    noise[i] = rand() % 1000;
#endif
  print_checksum(noise, N);
}
// CHECK: synchronisation.c:[[#@LINE-4]]:{{[0-9]+}}: warning: loop 'main' stays on the host:
// CHECK-SAME: it calls 'rand', which works on state that threads share [tornado-synchronisation]
// CHECK: synchronisation.c:[[#@LINE-11]]:{{[0-9]+}}: note: to offload this loop,
// CHECK-SAME: seed a generator in each iteration, with 'rand_r' or <random>
// CHECK: -- run
// CHECK-NEXT: -- run with a device required
// CHECK-NEXT: tornado: error: {{.*}} [tornado-synchronisation]
