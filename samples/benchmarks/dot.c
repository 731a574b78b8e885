// A dot product: one large reduction. SIZE is the length of the vectors.
#include "dot.h"

static double dot(int n, const double *a, const double *b) {
  double sum = 0;
#ifdef _OPENMP
#pragma omp parallel for simd reduction(+ : sum)
#else
#pragma tornado parallel
#endif
  for (int i = 0; i < n; i++)
    sum += a[i] * b[i];
  return sum;
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, DOT_DEFAULT_SIZE, DOT_MAX_SIZE);
  const Dot data = dot_create(benchmark.size);
  double result = 0;
  while (benchmark_next_call(&benchmark))
    result = dot(data.n, data.a, data.b);
  return dot_finish(&benchmark, data, result);
}
