// Under -fopenmp, private and firstprivate variables and loop counters keep their values outside the
// loop, lastprivate ones get the last, and default(none) does not trouble the glue.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=3 OMP_WAIT_POLICY=passive
// min-device-runs: 5
#include <stdio.h>

enum { ROWS = 60, COLUMNS = 70 };

static int grid[ROWS][COLUMNS], line[ROWS];
int row = -1;

int main(void) {
  int column = -2, scratch = -3, first = 5, last = -4, window[4] = {9, 9, 9, 9};
  const int weights[3] = {2, 3, 5};
  int offsets[2] = {11, 13};
#pragma omp parallel for collapse(2) private(scratch) firstprivate(first, weights, offsets) lastprivate(last)
  for (row = 0; row < ROWS; row++)
    for (column = 0; column < COLUMNS; column++) {
      scratch = row * first + column * weights[column % 3] + offsets[row % 2];
      last = grid[row][column] = scratch * scratch;
    }
  printf("%d %d %d %d\n", row, column, scratch, last);

#pragma omp parallel for private(window) firstprivate(first) if (parallel : ROWS > 10)
  for (int r = 0; r < ROWS; r++) {
    for (int k = 0; k < 4; k++)
      window[k] = grid[r][k + r];
    first = window[r % 4];
    line[r] = first - window[3 - r % 4];
  }
  printf("%d %d %d\n", window[2], first, line[41]);

#pragma omp parallel default(none) shared(line, grid)
  {
#pragma omp for private(scratch)
    for (column = 0; column < ROWS; column++) {
      scratch = line[column] % 7;
      grid[column][0] = scratch;
    }
  }

#pragma omp parallel
#pragma omp for
  for (int r = 0; r < ROWS; r++)
    line[r] += grid[r][0];

  long sum = 0;
#pragma omp simd reduction(+ : sum)
  for (int r = 0; r < ROWS; r++)
    sum += line[r] * (r + 1L);
  printf("%d %d %ld\n", column, scratch, sum);
  return 0;
}
