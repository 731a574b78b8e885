// A matrix's transpose times a vector: each sum runs down a column. SIZE is the side of the matrix.
#include "program.h"

static void matvec_transposed(int n, const double *a, const double *x, double *y) {
  ACC(parallel loop present(a [0:1], x [0:1], y [0:1]))
  TARGET_FOR()
  OMP_FOR()
#pragma tornado parallel
  for (int j = 0; j < n; j++) {
    double sum = 0;
    ACC(loop seq)
    for (int i = 0; i < n; i++)
      sum += a[i * n + j] * x[i];
    y[j] = sum;
  }
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 10000, 32768);
  const int n = benchmark.size, cells = n * n;
  double *a = random_doubles(cells, 1, 0, 1), *x = random_doubles(n, 2, 0, 1);
  double *y = unwritten_doubles(n);

  DATA_IN(a [0:cells], x [0:n])
  DATA_OUT(y [0:n])
  REPEAT(&benchmark, matvec_transposed, n, a, x, y);

  bool correct = true;
  for (int s = 0; s < SAMPLES; s++) {
    const int j = sample_at(s, n);
    double expected = 0;
    for (int i = 0; i < n; i++)
      expected += a[i * n + j] * x[i];
    correct &= is_close(y[j], expected);
  }
  return benchmark_finish(&benchmark, checksum_of(y, n), correct);
}
