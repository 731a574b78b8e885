// A product of matrices of doubles that accumulates in the result's elements. SIZE is their side.
#include "products.h"
#include "program.h"

static void matmul(int n, const double *a, const double *b, double *c) {
  ACC(parallel loop collapse(2) present(a [0:1], b [0:1], c [0:1]))
  TARGET_FOR(collapse(2))
  OMP_FOR()
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      c[i * n + j] = 0;
      ACC(loop seq)
      for (int k = 0; k < n; k++)
        c[i * n + j] += a[i * n + k] * b[k * n + j];
    }
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 3000, 32768);
  const int n = benchmark.size, cells = n * n;
  double *a = random_doubles(cells, 1, 0, 1), *b = random_doubles(cells, 2, 0, 1);
  double *c = unwritten_doubles(cells);

  DATA_IN(a [0:cells], b [0:cells])
  DATA_OUT(c [0:cells])
  REPEAT(&benchmark, matmul, n, a, b, c);

  const bool correct = is_product(n, c, 2, (double *[]){a, b});
  return benchmark_finish(&benchmark, checksum_of(c, cells), correct);
}
