// Adds two vectors of floats, which is bound by memory bandwidth. SIZE is their length.
#include "program.h"

static void vector_add(int n, const float *a, const float *b, float *c) {
  ACC(parallel loop present(a [0:1], b [0:1], c [0:1]))
  TARGET_FOR()
  OMP_FOR()
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    c[i] = a[i] + b[i];
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 1 << 26, 1 << 30);
  const int n = benchmark.size;
  float *a = random_floats(n, 1, 0, 1), *b = random_floats(n, 2, 0, 1), *c = unwritten_floats(n);

  DATA_IN(a [0:n], b [0:n])
  DATA_OUT(c [0:n])
  REPEAT(&benchmark, vector_add, n, a, b, c);

  bool correct = true;
  for (int i = 0; i < n; i++)
    correct &= c[i] == a[i] + b[i];
  return benchmark_finish(&benchmark, checksum_of_floats(c, n), correct);
}
