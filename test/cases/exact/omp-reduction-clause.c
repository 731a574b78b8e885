// A reduction's copies are combined with the value from before the loop, also where the body
// assigns.
// expect: any
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
#include <stdio.h>
static int a[4096];
int main(void) {
  a[9] = 1;
  int lastHit = 10000, errors = 3;
#pragma omp parallel for reduction(max : lastHit) reduction(+ : errors)
  for (int i = 0; i < 4096; i++)
    if (a[i]) lastHit = i, errors = 1;
  printf("%d %d\n", lastHit, errors);
  return 0;
}
