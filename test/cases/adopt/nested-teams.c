// Threads that launch loops by themselves, in a team that keeps data on the device, and in nested teams.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=3 OMP_WAIT_POLICY=passive
// min-device-runs: 8
#include <omp.h>
#include <stdio.h>

enum { N = 4000, THREADS = 3 };

static int shared[N], rows[THREADS][N];

static void add(int *row, int amount) {
#pragma omp parallel num_threads(2)
  {
#pragma omp for
    for (int i = 0; i < N; i++)
      row[i] += shared[i] * amount;
#pragma omp single
    row[5] = -row[6];
  }
}

static void scale(int *row) {
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    row[i] = 2 * row[i] + shared[N - 1 - i];
}

int main(void) {
  omp_set_max_active_levels(2);
#pragma omp parallel num_threads(THREADS)
  {
    const int me = omp_get_thread_num();
#pragma omp for
    for (int i = 0; i < N; i++)
      shared[i] = i % 31;
    add(rows[me], me + 1);
    scale(rows[me]);
#pragma omp barrier
    const int neighbours = rows[(me + 1) % THREADS][17];
#pragma omp for
    for (int i = 0; i < N; i++)
      shared[i] += rows[0][i] - rows[2][i];
    rows[me][0] = neighbours + shared[9];
  }
  for (int row = 0; row < THREADS; row++)
    printf("%d %d %d\n", rows[row][0], rows[row][5], rows[row][N - 1]);
  return 0;
}
