// The STREAM triad, which is bound by memory bandwidth. SIZE is the length of the vectors.
#include "program.h"

static void triad(int n, double scale, double *a, const double *b, const double *c) {
  ACC(parallel loop present(a [0:1], b [0:1], c [0:1]))
  TARGET_FOR()
  OMP_FOR()
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    a[i] = b[i] + scale * c[i];
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 1 << 26, 1 << 30);
  const int n = benchmark.size;
  const double scale = 0.4;
  double *a = unwritten_doubles(n), *b = random_doubles(n, 1, 0, 1),
         *c = random_doubles(n, 2, 0, 1);

  DATA_IN(b [0:n], c [0:n])
  DATA_OUT(a [0:n])
  REPEAT(&benchmark, triad, n, scale, a, b, c);

  bool correct = true;
  for (int s = 0; s < SAMPLES; s++) {
    const int i = sample_at(s, n);
    correct &= is_close(a[i], b[i] + scale * c[i]);
  }
  return benchmark_finish(&benchmark, checksum_of(a, n), correct);
}
