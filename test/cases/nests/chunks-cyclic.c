// A loop dealt out by hand in turns (i = t; i += T) has n independent steps.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=3
// min-work-items: 1000
#include <stdio.h>
enum { N = 100003 };
static int b[N];
void f(int n, int T) {
#pragma omp parallel for
  for (int t = 0; t < T; t++)
    for (int i = t; i < n; i += T)
      b[i] = 3 * i;
}
int main(int argc, char **argv) {
  f(N, 5 + argc);
  printf("%d %d\n", b[N / 2], b[N - 1]);
}
