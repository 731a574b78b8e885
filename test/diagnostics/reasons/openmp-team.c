// RUN: tornado gcc -fopenmp %s -o %t 2>&1 | FileCheck %s
// RUN: %t | grep -x 333300
// RUN: tornado gcc -fopenmp --tornado-from=openmp %s -o %t && %{offloads} %t | grep -x 333300
// RUN: %{accepted} gcc -fopenmp -DCURED %s
#include "../Inputs/check.h"

int main(void) {
  int out[N] = {0};
#ifdef CURED
#pragma tornado parallel
#pragma omp parallel for
#else
#pragma omp parallel num_threads(2)
#pragma tornado parallel
#pragma omp for
#endif
  for (int i = 0; i < N; i++)
    out[i] += i;
  print_checksum(out, N);
}
// CHECK: openmp-team.c:[[#@LINE-7]]:{{[0-9]+}}: warning: loop 'main' stays on the host:
// CHECK-SAME: every thread of an OpenMP team reaches it [tornado-openmp-team]
// CHECK: openmp-team.c:[[#@LINE-9]]:{{[0-9]+}}: note: to offload this loop,
// CHECK-SAME: add --tornado-from=openmp, or use 'omp parallel for' on this loop
