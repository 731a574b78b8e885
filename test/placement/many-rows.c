// A loop that does little in each of very many rows stays on the host without gathering them, and
// one that does much in fewer rows goes to the device.
//
// RUN: %{scratch} && tornado-cc -O2 --tornado-strict %s -o rows
// RUN: export TORNADO_CACHE_DIR=$PWD/cache TORNADO_PROFILE=p.json TORNADO_LOG=fallback
// RUN: env TORNADO_ZERO_COPY=0 ./rows 3000000 8 2>&1 | FileCheck %s
// RUN: %{totals} p.json device_runs=0 host_runs=1
// RUN: rm -rf cache && ./rows 20000 300000 2>&1 | grep -x right
// RUN: %{totals} p.json device_runs=1 host_runs=0
//
// CHECK: runs on the host: gathering its rows would take longer than a device saves
// CHECK: right
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  const int n = atoi(argv[1]), steps = atoi(argv[2]);
  unsigned **rows = malloc(n * sizeof *rows);
  for (int i = 0; i < n; i++)
    rows[i] = calloc(1, sizeof(unsigned));
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    unsigned state = rows[i][0];
    for (int step = 0; step < steps; step++)
      state = state * 1664525 + (state >> 9) + 1;
    rows[i][0] = state;
  }
  puts(rows[0][0] && rows[0][0] == rows[n - 1][0] ? "right" : "wrong");
}
