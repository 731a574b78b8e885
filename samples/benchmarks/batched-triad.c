// The STREAM triad for a `memory_limit` below its data, so that each call runs in batches and is
// bound by the copies. SIZE is the length of the vectors.
#include "harness.h"

static void triad(int n, double scale, double *a, const double *b, const double *c) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    a[i] = b[i] + scale * c[i];
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 1 << 28, 1 << 30);
  const int n = benchmark.size;
  const double scale = 0.4;
  double *a = unwritten_doubles(n), *b = random_doubles(n, 1, 0, 1),
         *c = random_doubles(n, 2, 0, 1);
  while (benchmark_next_call(&benchmark))
    triad(n, scale, a, b, c);

  bool correct = true;
  for (int i = 0; i < n; i++)
    correct &= is_close(a[i], b[i] + scale * c[i]);
  return benchmark_finish(&benchmark, checksum_of(a, n), correct);
}
