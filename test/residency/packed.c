// Cells that lie far apart travel in one copy each way, and only their own bytes do.
//
// RUN: %{scratch} && for type in double char; do \
// RUN:   gcc -O2 -DCELL=$type %s -o plain && ./plain > expected && \
// RUN:   tornado-gcc -O2 -DCELL=$type --tornado-strict %s -o program && \
// RUN:   env TORNADO_ZERO_COPY=0 TORNADO_PROFILE=$type.json TORNADO_LOG=fallback ./program 2>&1 \
// RUN:   | diff expected - || exit 1; done
// RUN: %{holds} double.json 'device_runs == 20' 'host_runs == 0' 'launches == 20 + 10 + 10' \
// RUN:   'bytes_to_host == 10 * 600 * 2 * 2 * 8'
#include <stdio.h>
#include <stdlib.h>

enum { PLANES = 600, ROWS = 3, COLUMNS = 600 };

int main(void) {
  CELL(*grid)[ROWS][COLUMNS] = calloc(PLANES, sizeof *grid);
  for (int step = 0; step < 10; step++) {
#pragma tornado parallel
    for (int i = 0; i < PLANES * ROWS * COLUMNS; i++)
      (&grid[0][0][0])[i] += i % 3;
    long total = 0;
    for (int plane = 0; plane < PLANES; plane++)
      for (int row = 0; row < ROWS - 1; row++)
        for (int column = 1; column < COLUMNS; column += COLUMNS / 2) {
          total += grid[plane][row][column];
          grid[plane][row][column] += plane % 4 + row % 2;
        }
    long sum = 0;
#pragma tornado parallel
    for (int i = 0; i < PLANES * ROWS * COLUMNS; i++)
      sum += (long)(&grid[0][0][0])[i] * (i % 11);
    printf("%ld %ld\n", total, sum);
  }
  free(grid);
}
