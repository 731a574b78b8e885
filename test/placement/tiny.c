// A program of tiny loops never starts a device, however many there are, and stores nothing.
//
// RUN: %{scratch} && tornado-cc -O2 --tornado-strict %s -o tiny
// RUN: env TORNADO_CACHE_DIR=$PWD/cache TORNADO_PROFILE=p.json ./tiny | grep -x 1000000
// RUN: %{totals} p.json device_runs=0 host_runs=1000000 startup_seconds=0
// RUN: test ! -e cache
//
// RUN: not env TORNADO_PLACEMENT=sometimes ./tiny 2>&1 \
// RUN:   | grep "TORNADO_PLACEMENT: 'sometimes' is not valid; use measured or estimated"
#include <stdio.h>

static int grid[16][16];

int main(int argc, char **argv) {
  int side = 15 + argc;
  for (int step = 0; step < 500000; step++) {
#pragma tornado parallel
    for (int i = 0; i < side; i++)
      grid[i][0]++;
#pragma tornado parallel
    for (int i = 0; i < side; i++)
      for (int j = 0; j < side; j++)
        grid[i][j]++;
  }
  printf("%d\n", grid[3][0]);
}
