// A loop that calls a function with a declared variant stays on the host.
// expect: any
// fallback: compilers-differ
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
#include <stdio.h>
static int inParallel(int x) { return x + 1000; }
#pragma omp declare variant(inParallel) match(construct = {parallel, for})
static int base(int x) { return x; }
static int a[4096];
int main(void) {
#pragma omp parallel for
  for (int i = 0; i < 4096; i++) a[i] = base(i);
  printf("%d\n", a[7]);
  return 0;
}
