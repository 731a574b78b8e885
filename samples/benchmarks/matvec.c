// A matrix times a vector: each sum runs along a row. SIZE is the side of the matrix.
#include "program.h"

static void matvec(int n, const double *a, const double *x, double *y) {
  ACC(parallel loop gang present(a [0:1], x [0:1], y [0:1]))
  TARGET(teams distribute)
  OMP_FOR()
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    double sum = 0;
    ACC(loop vector reduction(+ : sum))
    TEAM_FOR(reduction(+ : sum))
    OMP(simd reduction(+ : sum))
    for (int j = 0; j < n; j++)
      sum += a[i * n + j] * x[j];
    y[i] = sum;
  }
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 10000, 32768);
  const int n = benchmark.size, cells = n * n;
  double *a = random_doubles(cells, 1, 0, 1), *x = random_doubles(n, 2, 0, 1);
  double *y = unwritten_doubles(n);

  DATA_IN(a [0:cells], x [0:n])
  DATA_OUT(y [0:n])
  REPEAT(&benchmark, matvec, n, a, x, y);

  bool correct = true;
  for (int s = 0; s < SAMPLES; s++) {
    const int i = sample_at(s, n);
    double expected = 0;
    for (int j = 0; j < n; j++)
      expected += a[i * n + j] * x[j];
    correct &= is_close(y[i], expected);
  }
  return benchmark_finish(&benchmark, checksum_of(y, n), correct);
}
