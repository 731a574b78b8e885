// A product of matrices of floats, as the textbook's triple loop with a scalar sum. SIZE is their
// side.
#include "program.h"

static void matmul(int n, const float *a, const float *b, float *c) {
  ACC(parallel loop collapse(2) present(a [0:1], b [0:1], c [0:1]))
  TARGET_FOR(collapse(2))
  OMP_FOR()
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      float sum = 0;
      ACC(loop seq)
      for (int k = 0; k < n; k++)
        sum += a[i * n + k] * b[k * n + j];
      c[i * n + j] = sum;
    }
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 4096, 32768);
  const int n = benchmark.size, cells = n * n;
  float *a = random_floats(cells, 1, 0, 1), *b = random_floats(cells, 2, 0, 1);
  float *c = unwritten_floats(cells);

  DATA_IN(a [0:cells], b [0:cells])
  DATA_OUT(c [0:cells])
  REPEAT(&benchmark, matmul, n, a, b, c);

  bool correct = true;
  for (int s = 0; s < SAMPLES; s++) {
    const int at = sample_at(s, cells), i = at / n, j = at % n;
    double expected = 0;
    for (int k = 0; k < n; k++)
      expected += (double)a[i * n + k] * b[k * n + j];
    correct &= is_close_float(c[at], expected);
  }
  return benchmark_finish(&benchmark, checksum_of_floats(c, cells), correct);
}
