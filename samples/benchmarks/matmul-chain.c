// Three chained products, G = (A B) (C D). SIZE is the side of the matrices.
#include "products.h"
#include "program.h"

static void multiply(int n, const double *a, const double *b, double *c) {
  ACC(parallel loop collapse(2) present(a [0:1], b [0:1], c [0:1]))
  TARGET_FOR(collapse(2))
  OMP_FOR()
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      double sum = 0;
      ACC(loop seq)
      for (int k = 0; k < n; k++)
        sum += a[i * n + k] * b[k * n + j];
      c[i * n + j] = sum;
    }
}

static void chain(int n, const double *a, const double *b, const double *c, const double *d,
                  double *ab, double *cd, double *g) {
  multiply(n, a, b, ab);
  multiply(n, c, d, cd);
  multiply(n, ab, cd, g);
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 4000, 32768);
  const int n = benchmark.size, cells = n * n;
  double *a = random_doubles(cells, 1, 0, 1), *b = random_doubles(cells, 2, 0, 1);
  double *c = random_doubles(cells, 3, 0, 1), *d = random_doubles(cells, 4, 0, 1);
  double *ab = allocate(cells, sizeof *ab), *cd = allocate(cells, sizeof *cd);
  double *g = unwritten_doubles(cells);

  DATA_IN(a [0:cells], b [0:cells], c [0:cells], d [0:cells])
  DATA_SCRATCH(ab [0:cells], cd [0:cells])
  DATA_OUT(g [0:cells])
  REPEAT(&benchmark, chain, n, a, b, c, d, ab, cd, g);

  const bool correct = is_product(n, g, 4, (double *[]){a, b, c, d});
  return benchmark_finish(&benchmark, checksum_of(g, cells), correct);
}
