// A marked loop that takes less time than a decision about it could. SIZE is the number of its
// runs.
#include "../harness.h"

#include <limits.h>

enum { CELLS = 1000 };

// Out of line, or the plain build would fuse successive runs.
__attribute__((noinline)) static void add(float *sums, const float *terms) {
#pragma tornado parallel
  for (int i = 0; i < CELLS; i++)
    sums[i] += terms[i];
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 3000000, INT_MAX);
  float *sums = random_floats(CELLS, 1, 0, 1), *terms = random_floats(CELLS, 2, 0, 1);
  while (benchmark_next_call(&benchmark))
    for (int step = 0; step < benchmark.size; step++)
      add(sums, terms);
  return benchmark_finish(&benchmark, checksum_of_floats(sums, CELLS), true);
}
