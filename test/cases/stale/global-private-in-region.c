// In a region that privatises a global pointer, each thread's own copy leads to current data.
// tornado-flags: --tornado-from=openmp
// flags: -fopenmp
// env: OMP_NUM_THREADS=2
#include <stdio.h>
#include <stdlib.h>

enum { N = 10000 };
static int *view, decoy[N];

int main(void) {
  int *field = calloc(N, sizeof *field);
  view = decoy;
#pragma omp parallel private(view)
  {
    view = field;
    for (int round = 0; round < 4; round++) {
#pragma omp for
      for (int i = 0; i < N; i++)
        field[i] += i;
#pragma omp single
      printf("%d\n", view[99]);
    }
  }
}
