// Pragmas that are false, or that allow a dependence, leave the sequential result as it is.
// expect: mixed
// fallback: dependence, overlap, unproved
// tornado-flags: --tornado-from=openmp,openacc
// min-host-runs: 4
#include <stdio.h>

enum { N = 5000 };

static unsigned a[N + 40], b[N + 40];

static void shift(unsigned *to, const unsigned *from) {
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    to[i] = 3 * from[i] + 1;
}

int main(void) {
#pragma omp target teams distribute parallel for simd map(from : a)
  for (int i = 0; i < N + 40; i++)
    a[i] = i;
#pragma omp parallel for
  for (int i = 1; i < N; i++)
    a[i] += a[i - 1];
  shift(a + 20, a);
  unsigned carried = 1;
#pragma acc parallel loop
  for (int i = 0; i < N; i++)
    b[i] = carried = carried * 5 + a[i];
#pragma omp simd safelen(16)
  for (int i = 0; i < N; i++)
    if (a[i] & 1)
      b[i + 16] += b[i];
  printf("%u %u %u\n", a[N - 1], b[N - 1], b[N + 3]);
  return 0;
}
