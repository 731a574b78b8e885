// The private clause of an inner loop leaves the outer iteration's variable alone.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
#include <stdio.h>
static int a[64], b[64][64];
int main(void) {
#pragma omp parallel for
  for (int i = 0; i < 64; i++) {
    int t = 3;
#pragma omp simd private(t)
    for (int j = 0; j < 64; j++) t = j, b[i][j] = t;
    a[i] = t;
  }
  printf("%d %d\n", a[7], b[7][7]);
  return 0;
}
