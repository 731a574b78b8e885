// A scalar that `target` or `acc parallel` does not map is each thread's own, and one that it maps
// is the program's.
// flags: -fopenmp -fopenacc -foffload=disable
// tornado-flags: --tornado-from=openmp,openacc
// env: OMP_NUM_THREADS=2
#include <stdio.h>

enum { N = 4096 };
static int a[N];

int main(void) {
  int own = 7, mapped = 7, sum = 1;
#pragma omp target teams distribute parallel for map(tofrom : mapped, a)
  for (int i = 0; i < N; i++) {
    a[i] = i;
    if (i == 9) own = 1, mapped = 1;
  }
  printf("%d %d\n", own, mapped);
#pragma acc parallel loop copy(mapped) reduction(+ : sum)
  for (int i = 0; i < N; i++) {
    sum += a[i];
    if (i == 9) own = 2, mapped = 2;
  }
  printf("%d %d %d\n", own, mapped, sum);
}
