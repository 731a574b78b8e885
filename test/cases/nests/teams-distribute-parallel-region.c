// `teams distribute` around `parallel` with two `for` loops runs on the device, like two `parallel for`.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=3
// min-work-items: 500
#include <stdio.h>
enum { R = 8, N = 1000 };
static int o[R][N];
int main(void) {
#pragma omp target teams distribute map(from : o)
  for (int r = 0; r < R; r++) {
    int t[N];
#pragma omp parallel
    {
#pragma omp for
      for (int i = 0; i < N; i++) t[i] = r * i;
#pragma omp for
      for (int i = 0; i < N; i++) o[r][i] = t[N - 1 - i];
    }
  }
  printf("%d\n", o[7][3]);
}
