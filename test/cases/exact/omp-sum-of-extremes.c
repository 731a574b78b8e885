// `reduction(+)` of a running extreme gives the sum over the threads' own chunks, on a device too.
// That holds for chunks of unequal length, for empty ones, and outside any team.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=3
#include <math.h>
#include <stddef.h>
#include <stdio.h>

enum { PLANES = 23, SIDE = 20, N = 1000 };
static double field[PLANES][SIDE][SIDE], squares, largest;
static int values[N], lowest, highest, marks[N];

static void norms(int planes) {
  double size;
  int k, j, i;
#pragma omp for reduction(+ : squares, largest)
  for (k = 1; k < planes - 1; k++)
    for (j = 0; j < SIDE; j++)
      for (i = 0; i < SIDE; i++) {
        squares += field[k][j][i] * field[k][j][i];
        size = fabs(field[k][j][i]);
        if (size > largest)
          largest = size;
      }
}

static void extremes(size_t first, size_t last) {
#pragma omp for schedule(static) reduction(+ : lowest, highest)
  for (size_t i = first; i <= last; ++i) {
    lowest = values[i] < lowest ? values[i] : lowest;
    highest = values[i] > highest ? values[i] : highest;
    marks[i]++;
  }
}

int main(void) {
  for (int i = 0; i < PLANES * SIDE * SIDE; i++)
    field[i / SIDE / SIDE][i / SIDE % SIDE][i % SIDE] = i % 2 ? i : -i;
  for (int i = 0; i < N; i++)
    values[i] = i % 2 ? i : -2 * i;
  for (int threads = 1; threads <= 5; threads += 2) {
    for (int planes = 0; planes <= PLANES; planes += planes < 5 ? 1 : 6) {
      squares = largest = 0.5;
#pragma omp parallel num_threads(threads)
      norms(planes);
      printf("%d threads, %d planes: %.1f %.1f\n", threads, planes, squares, largest);
    }
    for (size_t last = 5; last < N; last += last < 9 ? 1 : 330) {
      lowest = highest = 7;
#pragma omp parallel num_threads(threads)
      extremes(7, last);
      printf("%d threads, up to %zu: %d %d\n", threads, last, lowest, highest);
    }
  }
  extremes(0, N - 1);
  printf("%d %d %d %d %d\n", lowest, highest, marks[6], marks[7], marks[N - 1]);
}
