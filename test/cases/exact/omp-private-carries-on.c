// An iteration that reads what an earlier one left in a private variable sends the loop to the
// host's threads.
// expect: any
// fallback: dependence
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=2
#include <stdio.h>

enum { N = 4096 };
static float level[N], out[N];

int main(void) {
  float change;
  for (int i = 0; i < N; i++) level[i] = i % 29;
#pragma omp parallel for private(change) schedule(static)
  for (int i = 0; i < N; i++) {
    if (i % 8 < 3) change = level[i] + 1;
    out[i] = level[i] + change;
  }
  double sum = 0;
  for (int i = 0; i < N; i++) sum += out[i];
  printf("%.0f\n", sum);
}
