// The dot product's data and check, shared with the hand-written OpenCL version.
#ifndef BENCHMARKS_DOT_H
#define BENCHMARKS_DOT_H

#include "harness.h"

#include <stdlib.h>

enum { DOT_DEFAULT_SIZE = 1 << 27, DOT_MAX_SIZE = 1 << 30 };

typedef struct {
  int n;
  double *a, *b;
} Dot;

// No product is near zero, so that a single lost element fails the check at the default size.
static inline Dot dot_create(int n) {
  return (Dot){n, random_doubles(n, 1, 1, 2), random_doubles(n, 2, 1, 2)};
}

static inline int dot_finish(Benchmark *benchmark, Dot data, double result) {
  double expected = 0;
  for (int i = data.n - 1; i >= 0; i--)
    expected += data.a[i] * data.b[i];
  free(data.a);
  free(data.b);
  return benchmark_finish(benchmark, result, is_close(result, expected));
}

#endif
