// A tridiagonal solve along each line, with scratch for one line: x is sequential, and every line is independent.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=2
// min-work-items: 576
// tolerance: 1e-9
#include <stdio.h>

enum { N = 24 };
static double rhs[N][N][N], weight[N][N][N];

static void sweep(void) {
#pragma omp parallel
  {
    double upper[N], value[N];
#pragma omp for
    for (int z = 0; z < N; z++)
      for (int y = 0; y < N; y++) {
        upper[0] = -1 / weight[z][y][0], value[0] = rhs[z][y][0] / weight[z][y][0];
        for (int x = 1; x < N; x++) {
          double pivot = weight[z][y][x] + upper[x - 1];
          upper[x] = -1 / pivot;
          value[x] = (rhs[z][y][x] + value[x - 1]) / pivot;
        }
        rhs[z][y][N - 1] = value[N - 1];
        for (int x = N - 2; x >= 0; x--) rhs[z][y][x] = value[x] - upper[x] * rhs[z][y][x + 1];
      }
  }
}

int main(void) {
  for (int z = 0; z < N; z++)
    for (int y = 0; y < N; y++)
      for (int x = 0; x < N; x++) rhs[z][y][x] = 1 + (x + 5 * y + 3 * z) % 11, weight[z][y][x] = 3 + (x ^ y ^ z) % 4;
  sweep();
  double sum = 0;
  for (int z = 0; z < N; z++)
    for (int y = 0; y < N; y++)
      for (int x = 0; x < N; x++) sum += rhs[z][y][x] * (1 + (x + y) % 3);
  printf("%.12e\n", sum);
}
