// An unmarked loop that every thread runs, and that calls a loop which the threads share, stays as it is.
// expect: mixed
// fallback: none
// flags: -fopenmp
// tornado-flags: --tornado-auto
// env: OMP_NUM_THREADS=3 OMP_WAIT_POLICY=passive
// min-device-runs: 1
#include <stdio.h>

enum { ROWS = 40, COLUMNS = 50 };

static int grid[ROWS][COLUMNS];

static void addToRow(int *row) {
#pragma omp for
  for (int c = 0; c < COLUMNS; c++)
    row[c] += c;
}

static void addToAll(void) {
  for (int r = 0; r < ROWS; r++)
    addToRow(grid[r]);
}

int main(void) {
  for (int r = 0; r < ROWS; r++)
    for (int c = 0; c < COLUMNS; c++)
      grid[r][c] = r;
#pragma omp parallel
  addToAll();
  printf("%d %d\n", grid[3][7], grid[ROWS - 1][COLUMNS - 1]);
  return 0;
}
