// A time loop of twenty OpenMP loops, each of which needs a kernel of its own. SIZE is the number
// of steps.
#include "../harness.h"

#include <limits.h>

enum { CELLS = 1 << 20, MARGIN = 20 };

static inline double blend(const double *in, int i, int reach) {
  return 0.9 * in[i] + 0.05 * (in[i - reach] + in[i + reach]);
}

static void run(int n, double *a, double *b, int steps) {
  for (int step = 0; step < steps; step++) {
#pragma omp parallel for
    for (int i = MARGIN; i < n - MARGIN; i++)
      b[i] = blend(a, i, 1);
#pragma omp parallel for
    for (int i = MARGIN; i < n - MARGIN; i++)
      a[i] = blend(b, i, 2);
#pragma omp parallel for
    for (int i = MARGIN; i < n - MARGIN; i++)
      b[i] = blend(a, i, 3);
#pragma omp parallel for
    for (int i = MARGIN; i < n - MARGIN; i++)
      a[i] = blend(b, i, 4);
#pragma omp parallel for
    for (int i = MARGIN; i < n - MARGIN; i++)
      b[i] = blend(a, i, 5);
#pragma omp parallel for
    for (int i = MARGIN; i < n - MARGIN; i++)
      a[i] = blend(b, i, 6);
#pragma omp parallel for
    for (int i = MARGIN; i < n - MARGIN; i++)
      b[i] = blend(a, i, 7);
#pragma omp parallel for
    for (int i = MARGIN; i < n - MARGIN; i++)
      a[i] = blend(b, i, 8);
#pragma omp parallel for
    for (int i = MARGIN; i < n - MARGIN; i++)
      b[i] = blend(a, i, 9);
#pragma omp parallel for
    for (int i = MARGIN; i < n - MARGIN; i++)
      a[i] = blend(b, i, 10);
#pragma omp parallel for
    for (int i = MARGIN; i < n - MARGIN; i++)
      b[i] = blend(a, i, 11);
#pragma omp parallel for
    for (int i = MARGIN; i < n - MARGIN; i++)
      a[i] = blend(b, i, 12);
#pragma omp parallel for
    for (int i = MARGIN; i < n - MARGIN; i++)
      b[i] = blend(a, i, 13);
#pragma omp parallel for
    for (int i = MARGIN; i < n - MARGIN; i++)
      a[i] = blend(b, i, 14);
#pragma omp parallel for
    for (int i = MARGIN; i < n - MARGIN; i++)
      b[i] = blend(a, i, 15);
#pragma omp parallel for
    for (int i = MARGIN; i < n - MARGIN; i++)
      a[i] = blend(b, i, 16);
#pragma omp parallel for
    for (int i = MARGIN; i < n - MARGIN; i++)
      b[i] = blend(a, i, 17);
#pragma omp parallel for
    for (int i = MARGIN; i < n - MARGIN; i++)
      a[i] = blend(b, i, 18);
#pragma omp parallel for
    for (int i = MARGIN; i < n - MARGIN; i++)
      b[i] = blend(a, i, 19);
#pragma omp parallel for
    for (int i = MARGIN; i < n - MARGIN; i++)
      a[i] = blend(b, i, 20);
  }
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 200, INT_MAX);
  double *a = random_doubles(CELLS, 1, -1, 1), *b = random_doubles(CELLS, 2, -1, 1);
  while (benchmark_next_call(&benchmark))
    run(CELLS, a, b, benchmark.size);
  return benchmark_finish(&benchmark, checksum_of(a, CELLS), true);
}
