// Adds up a vector: one large reduction. SIZE is its length.
#include "program.h"

static void add_up(int n, const double *values, double *result) {
  double sum = 0;
  ACC(parallel loop reduction(+ : sum) present(values [0:1]))
  TARGET_FOR(reduction(+ : sum))
  OMP_FOR(simd reduction(+ : sum))
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    sum += values[i];
  *result = sum;
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 1 << 27, 1 << 30);
  const int n = benchmark.size;
  // No value is near zero, so that a single lost one fails the check at the default size.
  double *values = random_doubles(n, 1, 1, 2), result = 0;

  DATA_IN(values [0:n])
  REPEAT(&benchmark, add_up, n, values, &result);

  double expected = 0;
  for (int i = n - 1; i >= 0; i--)
    expected += values[i];
  return benchmark_finish(&benchmark, result, is_close(result, expected));
}
