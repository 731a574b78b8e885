// Variables that are firstprivate by default keep their values.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
#include <stdio.h>
static int a[4096];
static int inTasks(void) {
  int t = 7;
#pragma omp taskloop
  for (int i = 0; i < 4096; i++) t = 2 * i, a[i] = t;
  return t;
}
int main(void) {
  int t = 7;
#pragma omp parallel for default(firstprivate) shared(a)
  for (int i = 0; i < 4096; i++) t = 2 * i, a[i] = t;
  printf("%d %d\n", inTasks(), t);
  return 0;
}
