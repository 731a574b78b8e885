// A dot product: one large reduction. SIZE is the length of the vectors.
#include "program.h"

static void dot(int n, const double *a, const double *b, double *result) {
  double sum = 0;
  ACC(parallel loop reduction(+ : sum) present(a [0:1], b [0:1]))
  TARGET_FOR(reduction(+ : sum))
  OMP_FOR(simd reduction(+ : sum))
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    sum += a[i] * b[i];
  *result = sum;
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 1 << 26, 1 << 30);
  const int n = benchmark.size;
  // No product is near zero, so that a single lost one fails the check at the default size.
  double *a = random_doubles(n, 1, 1, 2), *b = random_doubles(n, 2, 1, 2), result = 0;

  DATA_IN(a [0:n], b [0:n])
  REPEAT(&benchmark, dot, n, a, b, &result);

  double expected = 0;
  for (int i = n - 1; i >= 0; i--)
    expected += a[i] * b[i];
  return benchmark_finish(&benchmark, result, is_close(result, expected));
}
