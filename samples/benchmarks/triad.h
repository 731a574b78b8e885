// The triad's data and check, shared with the hand-written OpenCL version.
#ifndef BENCHMARKS_TRIAD_H
#define BENCHMARKS_TRIAD_H

#include "harness.h"

#include <stdlib.h>

enum { TRIAD_DEFAULT_SIZE = 1 << 27, TRIAD_MAX_SIZE = 1 << 30 };

typedef struct {
  int n;
  double scale;
  double *a, *b, *c;
} Triad;

static inline Triad triad_create(int n) {
  return (Triad){n, 0.4, unwritten_doubles(n), random_doubles(n, 1, 0, 1),
                 random_doubles(n, 2, 0, 1)};
}

static inline int triad_finish(Benchmark *benchmark, Triad data) {
  bool correct = true;
  for (int i = 0; i < data.n; i++)
    correct &= is_close(data.a[i], data.b[i] + data.scale * data.c[i]);
  const double checksum = checksum_of(data.a, data.n);
  free(data.a);
  free(data.b);
  free(data.c);
  return benchmark_finish(benchmark, checksum, correct);
}

#endif
