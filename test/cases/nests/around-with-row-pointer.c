// An independent loop around a marked one becomes one launch, also if it first names its row.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=3
// max-launches: 2
#include <stdio.h>
static int b[40][300];
int main(void) {
  for (int i = 0; i < 40; i++) {
    int *row = b[i];
#pragma omp parallel for
    for (int j = 0; j < 300; j++)
      row[j] = i * j;
  }
  printf("%d\n", b[39][299]);
}
