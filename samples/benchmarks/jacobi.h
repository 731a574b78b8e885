// The Jacobi solver's data and check, shared with the hand-written OpenCL version.
//
// The grid starts as a slope, which a sweep leaves as it is, plus a standing wave, which a sweep
// scales by a known factor. So the check needs no second solver, however large the grid.
#ifndef BENCHMARKS_JACOBI_H
#define BENCHMARKS_JACOBI_H

#include "harness.h"

#include <math.h>
#include <stdlib.h>

// A multiple of JACOBI_REPORT_STEPS, which is even, so the last sweep writes the caller's grid.
#ifndef JACOBI_STEPS
#define JACOBI_STEPS 1000
#endif

enum { JACOBI_DEFAULT_SIZE = 4096, JACOBI_MAX_SIZE = 32768, JACOBI_REPORT_STEPS = 100 };

typedef struct {
  int n;
  double *grid;
  // The wave is down[i] * across[j].
  double *down, *across;
  double decay;
} Jacobi;

// A smaller grid than 4 by 4 has no room for the wave.
static inline Jacobi jacobi_create(int size) {
  const int n = size < 4 ? 4 : size;
  Jacobi data = {n, allocate((size_t)n * n, sizeof(double)), allocate(n, sizeof(double)),
                 allocate(n, sizeof(double)), 0};
  // Short enough for each step to show in the result, and long enough to outlast them all.
  const double unit = acos(-1) / (n - 1), down = (1 + n / 64) * unit, across = (1 + n / 96) * unit;
  for (int i = 0; i < n; i++) {
    data.down[i] = sin(down * i);
    data.across[i] = sin(across * i);
  }
  data.decay = (cos(down) + cos(across)) / 2;
  return data;
}

static inline double jacobi_cell(Jacobi data, int i, int j, double amplitude) {
  return 1 + (i + 2.0 * j) / data.n + amplitude * data.down[i] * data.across[j];
}

static inline void jacobi_reset(Jacobi data) {
  for (int i = 0; i < data.n; i++)
    for (int j = 0; j < data.n; j++)
      data.grid[i * data.n + j] = jacobi_cell(data, i, j, 1);
}

// The residual is the Euclidean norm of the last step's change.
static inline int jacobi_finish(Benchmark *benchmark, Jacobi data, double residual) {
  const int n = data.n;
  const double amplitude = pow(data.decay, JACOBI_STEPS);
  bool correct = is_close(residual, (amplitude / data.decay - amplitude) * (n - 1) / 2);
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      correct &= is_close(data.grid[i * n + j], jacobi_cell(data, i, j, amplitude));
  const double checksum = checksum_of(data.grid, (size_t)n * n);
  free(data.grid);
  free(data.down);
  free(data.across);
  return benchmark_finish(benchmark, checksum, correct);
}

#endif
