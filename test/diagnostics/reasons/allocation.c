// RUN: %{refused} gcc %s | FileCheck %s
// RUN: %{accepted} gcc -DCURED %s
#include "../Inputs/check.h"
#include <stdlib.h>

int main(void) {
  static int *kept[N];
  int out[N], *work = malloc(8 * sizeof *work);
#ifdef CURED
#pragma tornado parallel private(work[0:8])
#else
#pragma tornado parallel
#endif
  for (int i = 0; i < N; i++) {
#ifndef CURED
    int *work = malloc((8 + i) * sizeof *work);
#endif
    for (int k = 0; k < 8; k++)
      work[k] = i * k;
    out[i] = work[i % 8];
#ifndef CURED
    kept[i] = work;
#endif
  }
  print_checksum(out, N);
  free(work), free(kept[0]);
}
// CHECK: allocation.c:[[#@LINE-12]]:{{[0-9]+}}: warning: loop 'main' stays on the host:
// CHECK-SAME: it calls 'malloc', which allocates or frees memory [tornado-allocation]
// CHECK: allocation.c:[[#@LINE-18]]:{{[0-9]+}}: note: to offload this loop,
// CHECK-SAME: free each block in the iteration that allocates it, or allocate before the loop
// CHECK: -- run
// CHECK-NEXT: -- run with a device required
// CHECK-NEXT: tornado: error: {{.*}} [tornado-allocation]
