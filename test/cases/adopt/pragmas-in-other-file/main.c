// A loop keeps its kernel if another file's function has a loop of OpenMP, or if one that needs the
// host's threads is called only behind a switch.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// min-device-runs: 2
#include <stdio.h>

int with_plain_loop(int i);
void trace(int i);

enum { count = 4096 };
static int out[count];
int tracing;

int main(void) {
#pragma omp parallel for
  for (int i = 0; i < count; i++)
    out[i] = with_plain_loop(i);
#pragma omp parallel for
  for (int i = 0; i < count; i++) {
    if (tracing)
      trace(i);
    out[i] += i;
  }
  printf("%d %d\n", out[3], out[count - 1]);
  return 0;
}
