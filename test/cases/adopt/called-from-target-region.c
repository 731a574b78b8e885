// A function with a loop that Tornado takes can be called from a target region, and the file keeps
// its kernels.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
#include <stdio.h>

static double from[100000], to[100000];

static void count(double *values, int size) {
#pragma omp parallel for
  for (int i = 0; i < size; i++)
    values[i] = i;
}

int main(void) {
#pragma omp target map(tofrom : from)
  count(from, 100000);
#pragma omp target teams distribute parallel for
  for (int i = 0; i < 100000; i++)
    to[i] = 2 * from[i];
  printf("%g\n", to[77]);
}
