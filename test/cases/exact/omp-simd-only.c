// Under -fopenmp-simd, the clauses of `simd` have their meaning, also in a combined directive.
// flags: -fopenmp-simd
// tornado-flags: --tornado-from=openmp
#include <stdio.h>

static int a[4096];

int main(void) {
  int t = 7, u = 8, last = 9000;
#pragma omp simd private(t)
  for (int i = 0; i < 4096; i++) t = 2 * i, a[i] = t;
#pragma omp parallel for simd private(u) reduction(max : last)
  for (int i = 0; i < 4096; i++) {
    u = a[i] + 1, a[i] = u;
    if (u == 19) last = i;
  }
  printf("%d %d %d %d\n", t, u, last, a[77]);
}
