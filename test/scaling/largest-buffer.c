// An array exceeds the device's largest buffer, with no limit set. PoCL's is a quarter of its
// memory. Few pages are touched, so the test needs little of the host's.
//
// RUN: tornado-cc -O2 --tornado-strict %s -o %t
// RUN: env POCL_MEMORY_LIMIT=1 TORNADO_ZERO_COPY=1 TORNADO_LOG=kernels %{offloads} %t 2>&1 \
// RUN:   | FileCheck %s
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  const long count = 36L << 20, stride = 1 << 16;
  long *values = calloc(count, sizeof *values), sum = 0;
  values[0] = 1;
  values[count / 2] = 20;
  values[count - stride] = 300;
  // CHECK: runs in 2 batches
#pragma tornado parallel
  for (long i = 0; i < count; i += stride)
    sum += values[i];
  // CHECK: sum: 321
  printf("sum: %ld\n", sum);
  free(values);
}
