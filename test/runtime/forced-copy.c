// The report of a real run names the line that forced each copy.
//
// RUN: %{scratch} && tornado-cc -O2 %s -o program
// RUN: env TORNADO_ZERO_COPY=0 TORNADO_PROFILE=run.json ./program | grep -x 'seen 110'
// RUN: %{totals} run.json device_runs=10 host_runs=0
// RUN: tornado report run.json | FileCheck %s
// CHECK: forced by
#include <stdio.h>

static long cells[1000];

int main(void) {
  long seen = 0;
  for (int step = 0; step < 10; step++) {
    // CHECK-DAG: forced-copy.c:[[#@LINE+1]] cells to device 1 8.00 kB {{.*}} the loop needs it
#pragma tornado parallel
    for (int i = 0; i < 1000; i++)
      cells[i] += 2;
    // CHECK-DAG: forced-copy.c:[[#@LINE+1]] cells to host 10 80 B {{.*}} the host reads it
    seen += cells[500];
  }
  printf("seen %ld\n", seen);
}
