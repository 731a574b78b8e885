// A thread's own sum may be scaled by a constant before it is merged. A loop whose sum is scaled by
// anything else, or by a negative number before a maximum is taken, stays on the host.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=2
// expect: mixed
// fallback: tornado-thread-number
// min-device-runs: 1
// min-host-runs: 2
#include <omp.h>
#include <stdio.h>

enum { N = 4096 };
static double terms[N];

int main(void) {
  double energy = 0, weighted = 0, least = -1e9;
  for (int i = 0; i < N; i++) terms[i] = i;
#pragma omp parallel
  {
    double own = 0, byThread = 0, largest = 0;
#pragma omp for schedule(static)
    for (int i = 0; i < N; i++) own += terms[i];
    own *= 4;
    own /= 0.5;
#pragma omp atomic
    energy += own;

#pragma omp for schedule(static)
    for (int i = 0; i < N; i++) byThread += terms[i];
    byThread *= omp_get_thread_num() + 1;
#pragma omp atomic
    weighted += byThread;

#pragma omp for schedule(static)
    for (int i = 0; i < N; i++)
      if (terms[i] > largest) largest = terms[i];
    largest *= -1;
#pragma omp critical
    if (largest > least) least = largest;
  }
  printf("%.0f %.0f %.0f\n", energy, weighted, least);
}
