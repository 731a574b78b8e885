// A time loop of OpenMP loops that are too short for a device, and that never make the team wait.
// SIZE is the number of steps.
#include "../harness.h"

#include <limits.h>

enum { CELLS = 8192 };

// Static schedules of one length give a thread the same cells in each loop, so none needs a
// barrier.
static void run(int n, double *place, double *speed, int steps) {
#pragma omp parallel
  for (int step = 0; step < steps; step++) {
#pragma omp for schedule(static) nowait
    for (int i = 0; i < n; i++)
      speed[i] -= 1e-3 * place[i];
#pragma omp for schedule(static) nowait
    for (int i = 0; i < n; i++)
      place[i] += 1e-3 * speed[i];
  }
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 200000, INT_MAX);
  double *place = random_doubles(CELLS, 1, -1, 1), *speed = random_doubles(CELLS, 2, -1, 1);
  while (benchmark_next_call(&benchmark))
    run(CELLS, place, speed, benchmark.size);
  return benchmark_finish(&benchmark, checksum_of(place, CELLS), true);
}
