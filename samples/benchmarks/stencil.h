// The stencil's data and check, shared with the hand-written OpenCL version.
#ifndef BENCHMARKS_STENCIL_H
#define BENCHMARKS_STENCIL_H

#include "harness.h"

#include <stdlib.h>

enum { STENCIL_DEFAULT_SIZE = 8192, STENCIL_MAX_SIZE = 32768 };

typedef struct {
  int n;
  double *in, *out;
} Stencil;

// The output starts at a value that no average of the input has, and its border must keep it.
static const double stencil_border = 2;

static inline Stencil stencil_create(int n) {
  const size_t cells = (size_t)n * n;
  return (Stencil){n, random_doubles(cells, 1, 0, 1),
                   random_doubles(cells, 2, stencil_border, stencil_border)};
}

static inline int stencil_finish(Benchmark *benchmark, Stencil data) {
  const int n = data.n;
  bool correct = true;
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      const double *cell = &data.in[i * n + j];
      const bool inside = i > 0 && i < n - 1 && j > 0 && j < n - 1;
      const double expected =
          inside ? (cell[-n] + cell[-1] + cell[0] + cell[1] + cell[n]) / 5 : stencil_border;
      correct &= is_close(data.out[i * n + j], expected);
    }
  const double checksum = checksum_of(data.out, (size_t)n * n);
  free(data.in);
  free(data.out);
  return benchmark_finish(benchmark, checksum, correct);
}

#endif
