// A short loop between two long ones, for --tornado-auto. It should move a few cells at most, and
// never the arrays. SIZE is the number of steps.
#include "../program.h"

#include <limits.h>

enum { CELLS = 1 << 18, BORDER = 8 };

static void run(int n, double *now, double *next, int steps) {
  for (int step = 0; step < steps; step++) {
    for (int i = 1; i < n - 1; i++)
      next[i] = 0.25 * (now[i - 1] + now[i + 1]) + 0.5 * now[i];
    // Each cell needs the one before it, which keeps this loop on the host.
    for (int i = 1; i < BORDER; i++)
      next[i] = 0.5 * next[i - 1] * next[i - 1] + 0.5 * next[i];
    for (int i = 1; i < n - 1; i++)
      now[i] = next[i];
  }
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 500, INT_MAX);
  double *now = random_doubles(CELLS, 1, 0, 1), *next = random_doubles(CELLS, 2, 0, 1);
  REPEAT(&benchmark, run, CELLS, now, next, benchmark.size);
  return benchmark_finish(&benchmark, checksum_of(now, CELLS), true);
}
