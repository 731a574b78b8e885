// Plain loops around a marked one join its launch where they are independent, and not otherwise.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=2
// max-launches: 60
#include <stdio.h>

enum { N = 20 };
static int cell[N][N][N], flux[N][N][N];

static void shift(int (*to)[N][N], int (*from)[N][N]) {
  int z, y, x;
  for (z = 1; z < N; z++)
    for (y = 0; y < N; y++)
#pragma omp for nowait schedule(static)
      for (x = 0; x < N; x++)
        to[z][y][x] = from[z - 1][y][x] * 3 % 1001 + y;
#pragma omp barrier
}

int main(void) {
  int z, y;
  for (z = 0; z < N; z++)
    for (y = 0; y < N - 1; y++) {
#pragma tornado parallel
      for (int x = 0; x < N; x++)
        cell[z][y][x] = (z * 31 + y) * x % 97;
    }
  printf("%d %d\n", z, y);
#pragma omp parallel
  {
    shift(flux, cell);
    shift(flux, flux);
  }
  for (z = 1; z < N; z++)
#pragma omp parallel for
    for (y = 0; y < N; y++)
      for (int x = 0; x < N; x++)
        cell[z][y][x] += cell[z - 1][y][x] - flux[z][y][x];
  unsigned long hash = 0;
  for (int i = 0; i < N * N * N; i++)
    hash = hash * 31 + cell[i / (N * N)][i / N % N][i % N];
  printf("%lu\n", hash);
}
