// Chunks cut as n*t/T .. n*(t+1)/T must get as many work-items as chunks cut as t*size.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=3
// min-work-items: 4000
#include <stdio.h>
enum { N = 100003 };
static int b[N];
void f(int n, int T) {
#pragma omp parallel for
  for (int t = 0; t < T; t++) {
    int lo = (long)n * t / T, hi = (long)n * (t + 1) / T;
    for (int i = lo; i < hi; i++)
      b[i] = 3 * i + t;
  }
}
int main(void) {
  f(N, 7);
  printf("%d %d\n", b[N / 2], b[N - 1]);
}
