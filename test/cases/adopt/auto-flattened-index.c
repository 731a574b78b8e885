// A loop with no pragma that takes its counter apart into a row and a column is proved independent if the rows do not run into each other, and left to the host if they do.
// expect: mixed
// fallback: unproved
// tornado-flags: --tornado-auto
// min-device-runs: 2
// env: TORNADO_LOG=kernels,fallback
// stderr: -DCLAIM_0=0
// stderr: is left alone
// tolerance: 0
#include <stdio.h>

enum { ROWS = 300, PITCH = 512 };
static unsigned grid[ROWS * PITCH];

static void mix(unsigned *cells, int count, int width, int pitch) {
  for (int i = 0; i < count; i++) {
    unsigned *cell = &cells[(i / width + 1) * pitch + i % width + 1];
    *cell = *cell * 31 + i;
  }
}

int main(void) {
  mix(grid, (ROWS - 2) * 500, 500, PITCH);
  mix(grid, (ROWS - 2) * 500 - 7, 500, 500);
  mix(grid, (ROWS - 2) * 500, 500, 499);
  unsigned hash = 0;
  for (int i = 0; i < ROWS * PITCH; i++)
    hash = hash * 1000003 + grid[i];
  printf("%u\n", hash);
  return 0;
}
