// The STREAM triad, which is bound by memory bandwidth. SIZE is the length of the vectors.
#include "triad.h"

static void triad(int n, double scale, double *a, const double *b, const double *c) {
#ifdef _OPENMP
#pragma omp parallel for
#else
#pragma tornado parallel
#endif
  for (int i = 0; i < n; i++)
    a[i] = b[i] + scale * c[i];
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, TRIAD_DEFAULT_SIZE, TRIAD_MAX_SIZE);
  const Triad data = triad_create(benchmark.size);
  while (benchmark_next_call(&benchmark))
    triad(data.n, data.scale, data.a, data.b, data.c);
  return triad_finish(&benchmark, data);
}
