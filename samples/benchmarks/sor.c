// Java Grande's SOR: 100 steps of successive over-relaxation. Each step updates the red cells of a
// chessboard and then the black ones, so no cell depends on another of its own sweep. SIZE is the
// side of the grid.
#include "grande.h"

enum { STEPS = 100 };
static const double omega = 1.25;

static void relax(double *cell, int n) {
  *cell = omega / 4 * (cell[-n] + cell[n] + cell[-1] + cell[1]) + (1 - omega) * *cell;
}

// An iteration takes a square of four cells, two of which have the colour. With fixed strides
// Tornado can prove that iterations do not meet. With `(i + j) % 2`, the kernel would check.
static void sweep(int n, double *grid, int colour) {
  ACC(parallel loop collapse(2) present(grid [0:1]))
  TARGET_FOR(collapse(2))
  OMP_FOR()
#pragma tornado parallel collapse(2)
  for (int i = 1; i < n - 1; i += 2)
    for (int j = 1; j < n - 1; j += 2) {
      const int upper = j + colour, lower = j + 1 - colour;
      if (upper < n - 1)
        relax(&grid[i * n + upper], n);
      if (lower < n - 1 && i + 1 < n - 1)
        relax(&grid[(i + 1) * n + lower], n);
    }
}

static void sor(int n, const double *start, double *grid) {
  ACC(parallel loop present(start [0:1], grid [0:1]))
  TARGET_FOR()
  OMP_FOR()
#pragma tornado parallel
  for (int at = 0; at < n * n; at++)
    grid[at] = start[at];
  for (int step = 0; step < STEPS; step++) {
    sweep(n, grid, 0);
    sweep(n, grid, 1);
  }
}

int main(int argc, char **argv) {
  static const int sizes[] = {1000, 1500, 2000};
  static const double totals[] = {0.498574406322512, 1.1234778980135105, 1.9954895063582696};
  Benchmark benchmark = grande_start(argc, argv, sizes, 16384);
  const int n = benchmark.size, cells = n * n;
  double *start = allocate(cells, sizeof *start), *grid = unwritten_doubles(cells);
  JavaRandom random = java_random(10101010);
  for (int at = 0; at < cells; at++)
    start[at] = java_double(&random) * 1e-6;

  DATA_IN(start [0:cells])
  DATA_OUT(grid [0:cells])
  REPEAT(&benchmark, sor, n, start, grid);

  double total = 0;
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < n - 1; j++)
      total += grid[i * n + j];
  bool correct = is_published(total, n, sizes, totals);
  // The same steps, one cell after another.
  for (int half = 0; half < 2 * STEPS; half++)
    for (int i = 1; i < n - 1; i++)
      for (int j = 1 + (i + 1 + half) % 2; j < n - 1; j += 2)
        relax(&start[i * n + j], n);
  for (int at = 0; at < cells; at++)
    correct &= is_close(1e6 * grid[at], 1e6 * start[at]);
  return benchmark_finish(&benchmark, checksum_of(grid, cells), correct);
}
