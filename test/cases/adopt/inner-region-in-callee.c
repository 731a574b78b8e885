// An `omp parallel` with nothing but `omp for` loops gives inner loops in a callee too.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=3
#include <stdio.h>

enum { ROWS = 4, N = 3000 };
static unsigned a[ROWS][N], b[ROWS][N];

static void mirror(unsigned *x, unsigned *y) {
#pragma omp parallel
  {
#pragma omp for
    for (int i = 0; i < N; i++)
      x[i] = x[i] * 3 + i;
#pragma omp for
    for (int i = 0; i < N; i++)
      y[i] = x[N - 1 - i];
  }
}

int main(void) {
#pragma omp parallel for
  for (int row = 0; row < ROWS; row++)
    mirror(a[row], b[row]);
  printf("%u %u\n", b[0][7], b[ROWS - 1][N - 2]);
}
