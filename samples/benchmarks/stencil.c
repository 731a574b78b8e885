// A five-point stencil. Only the outer loop is marked: the inner one is for Tornado to find.
// SIZE is the side of the grid.
#include "stencil.h"

static void stencil(int n, const double *in, double *out) {
#ifdef _OPENMP
#pragma omp parallel for
#else
#pragma tornado parallel
#endif
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < n - 1; j++)
      out[i * n + j] = 0.2 * (in[i * n + j] + in[i * n + j - 1] + in[i * n + j + 1] +
                              in[(i - 1) * n + j] + in[(i + 1) * n + j]);
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, STENCIL_DEFAULT_SIZE, STENCIL_MAX_SIZE);
  const Stencil data = stencil_create(benchmark.size);
  while (benchmark_next_call(&benchmark))
    stencil(data.n, data.in, data.out);
  return stencil_finish(&benchmark, data);
}
