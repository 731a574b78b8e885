// C = alpha A B + beta C, in the i-k-j order that suits a CPU's cache. SIZE is the matrices' side.
#include "products.h"
#include "program.h"

static void gemm(int n, double alpha, const double *a, const double *b, double beta, double *c) {
  ACC(parallel loop gang vector_length(128) present(a [0:1], b [0:1], c [0:1]))
  TARGET(teams distribute)
  OMP_FOR()
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    ACC(loop vector)
    TEAM_FOR()
    for (int j = 0; j < n; j++)
      c[i * n + j] *= beta;
    ACC(loop seq)
    for (int k = 0; k < n; k++) {
      ACC(loop vector)
      TEAM_FOR()
      for (int j = 0; j < n; j++)
        c[i * n + j] += alpha * a[i * n + k] * b[k * n + j];
    }
  }
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 2048, 32768);
  const int n = benchmark.size, cells = n * n;
  const double alpha = 1.5, beta = 0.75;
  double *a = random_doubles(cells, 1, 0, 1), *b = random_doubles(cells, 2, 0, 1);
  double *c = random_doubles(cells, 3, 1, 1);

  DATA_IN(a [0:cells], b [0:cells])
  DATA_INOUT(c [0:cells])
  REPEAT(&benchmark, gemm, n, alpha, a, b, beta, c);

  // Undoing the scaling of all calls leaves A B, however many there were.
  double of_product = 0, of_start = 1;
  for (int call = 0; call < benchmark.pace.calls; call++) {
    of_product = alpha + beta * of_product;
    of_start *= beta;
  }
  for (int at = 0; at < cells; at++)
    c[at] = (c[at] - of_start) / of_product;
  const bool correct = is_product(n, c, 2, (double *[]){a, b});
  return benchmark_finish(&benchmark, checksum_of(c, cells), correct);
}
