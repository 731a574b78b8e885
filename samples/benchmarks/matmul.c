// A dense matrix product as the textbook's triple loop. SIZE is the side of the matrices.
#include "harness.h"

#include <stdlib.h>

static void matmul(int n, const double *a, const double *b, double *c) {
#ifdef _OPENMP
#pragma omp parallel for
#else
#pragma tornado parallel
#endif
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      double sum = 0;
      for (int k = 0; k < n; k++)
        sum += a[i * n + k] * b[k * n + j];
      c[i * n + j] = sum;
    }
}

static double row_times(int n, const double *matrix, int row, const double *vector) {
  double sum = 0;
  for (int j = 0; j < n; j++)
    sum += matrix[row * n + j] * vector[j];
  return sum;
}

// Freivalds' check, C x = A (B x), covers every element in quadratic time.
static bool is_product(int n, const double *a, const double *b, const double *c) {
  double *x = random_doubles(n, 3, 1, 2), *bx = unwritten_doubles(n);
  for (int i = 0; i < n; i++)
    bx[i] = row_times(n, b, i, x);
  bool correct = true;
  for (int i = 0; i < n; i++)
    correct &= is_close(row_times(n, c, i, x), row_times(n, a, i, bx));
  free(x);
  free(bx);
  return correct;
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 1000, 32768);
  const int n = benchmark.size;
  const size_t cells = (size_t)n * n;
  double *a = random_doubles(cells, 1, 0, 1), *b = random_doubles(cells, 2, 0, 1);
  double *c = unwritten_doubles(cells);
  while (benchmark_next_call(&benchmark))
    matmul(n, a, b, c);
  const int status = benchmark_finish(&benchmark, checksum_of(c, cells), is_product(n, a, b, c));
  free(a);
  free(b);
  free(c);
  return status;
}
