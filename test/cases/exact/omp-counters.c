// The counter of `simd` and of `loop` ends with its sequential value.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=2
#include <stdio.h>
static int a[10000];
int main(int argc, char **argv) {
  int n = 9999 + argc, i = -1;
#pragma omp parallel for simd
  for (i = 0; i < n; i++) a[i] = i;
  printf("parallel for simd %d\n", i);
  i = -1;
#pragma omp parallel loop
  for (i = 0; i < n; i++) a[i] += i;
  printf("parallel loop %d\n", i);
  i = -1;
#pragma omp simd
  for (i = 0; i < n; i++) a[i] += i;
  printf("simd %d\n", i);
  i = -1;
#pragma omp parallel for simd linear(i:1)
  for (i = 0; i < n; i++) a[i] += i;
  printf("linear %d\n", i);
  printf("%d\n", a[77]);
}
