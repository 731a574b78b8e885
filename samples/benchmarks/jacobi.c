// A Jacobi solver for Laplace's equation, with nothing in it about where its data is. A call is a
// whole solve, from the grid on the host to the result on the host. SIZE is the side of the grid.
#include "jacobi.h"

#include <stdio.h>

static void copy(int n, const double *in, double *out) {
#pragma tornado parallel
  for (int i = 0; i < n * n; i++)
    out[i] = in[i];
}

static void sweep(int n, const double *in, double *out) {
#pragma tornado parallel
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < n - 1; j++)
      out[i * n + j] = 0.25 * (in[i * n + j - 1] + in[i * n + j + 1] + in[(i - 1) * n + j] +
                               in[(i + 1) * n + j]);
}

static double distance(int n, const double *a, const double *b) {
  double sum = 0;
#pragma tornado parallel
  for (int i = 0; i < n * n; i++)
    sum += (a[i] - b[i]) * (a[i] - b[i]);
  return sqrt(sum);
}

static double solve(int n, double *grid) {
  double *spare = malloc(sizeof *spare * n * n);
  if (!spare)
    return NAN;
  copy(n, grid, spare);
  double *current = grid, *next = spare, residual = 0;
  for (int step = 1; step <= JACOBI_STEPS; step++) {
    sweep(n, current, next);
    double *previous = current;
    current = next;
    next = previous;
    if (step % JACOBI_REPORT_STEPS == 0) {
      residual = distance(n, current, previous);
      printf("residual after %d steps: %.6e\n", step, residual);
    }
  }
  free(spare);
  return residual;
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, JACOBI_DEFAULT_SIZE, JACOBI_MAX_SIZE);
  const Jacobi data = jacobi_create(benchmark.size);
  double residual = 0;
  while (benchmark_next_call(&benchmark)) {
    jacobi_reset(data);
    benchmark_restart_clock(&benchmark);
    residual = solve(data.n, data.grid);
  }
  return jacobi_finish(&benchmark, data, residual);
}
