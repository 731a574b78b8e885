// A scratch array on the stack lies elsewhere for each caller, and one plan serves them all.
//
// RUN: %{scratch} && cc -O1 %s -o plain && ./plain > expected
// RUN: tornado-cc -O1 -fopenmp --tornado-from=openmp --tornado-strict %s -o program
// RUN: env TORNADO_ZERO_COPY=0 TORNADO_SET=variant=phases OMP_NUM_THREADS=1 TORNADO_PROFILE=p.json \
// RUN:   ./program | diff expected -
// RUN: %{totals} p.json device_runs=5 plans=1
#include <stdio.h>

enum { ROWS = 40, COLUMNS = 64 };

static double grid[ROWS][COLUMNS], smoothed[ROWS][COLUMNS];

__attribute__((noinline)) static void smooth(int depth) {
  double sums[COLUMNS];
#pragma omp parallel for private(sums)
  for (int row = 1; row < ROWS - 1; row++) {
    for (int column = 0; column < COLUMNS; column++)
      sums[column] = grid[row - 1][column] + grid[row + 1][column];
    for (int column = 1; column < COLUMNS - 1; column++)
      smoothed[row][column] += sums[column - 1] + sums[column + 1];
  }
  if (depth > 1)
    smooth(depth - 1);
}

int main(void) {
  for (int row = 0; row < ROWS; row++)
    for (int column = 0; column < COLUMNS; column++)
      grid[row][column] = row * 3 + column;
  smooth(5);
  printf("%g %g\n", smoothed[1][1], smoothed[ROWS - 2][COLUMNS - 2]);
}
