// A sweep of an ADI solver: a tridiagonal system along each row of a cube, by Thomas's algorithm
// with scratch for one line. The entries beside the diagonal are -1. SIZE is the side of the cube.
#include "../program.h"

enum { MAX_SIDE = 512 };

static void sweep(int n, const double *diagonal, const double *right, double *solution) {
#pragma tornado parallel
  for (int z = 0; z < n; z++) {
    double upper[MAX_SIDE], value[MAX_SIDE];
    for (int y = 0; y < n; y++) {
      const int line = (z * n + y) * n;
      upper[0] = 1 / diagonal[line];
      value[0] = right[line] * upper[0];
      for (int x = 1; x < n; x++) {
        upper[x] = 1 / (diagonal[line + x] - upper[x - 1]);
        value[x] = (right[line + x] + value[x - 1]) * upper[x];
      }
      solution[line + n - 1] = value[n - 1];
      for (int x = n - 2; x >= 0; x--)
        solution[line + x] = value[x] + upper[x] * solution[line + x + 1];
    }
  }
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 320, MAX_SIDE);
  const int n = benchmark.size, cells = n * n * n;
  double *diagonal = random_doubles(cells, 1, 2.5, 4), *right = random_doubles(cells, 2, 0, 1);
  double *solution = unwritten_doubles(cells);

  REPEAT(&benchmark, sweep, n, diagonal, right, solution);

  bool correct = true;
  for (int s = 0; s < SAMPLES; s++) {
    const int line = sample_at(s, n * n) * n;
    const double *u = &solution[line];
    for (int x = 0; x < n; x++) {
      const double beside = (x > 0 ? u[x - 1] : 0) + (x < n - 1 ? u[x + 1] : 0);
      correct &= is_close(diagonal[line + x] * u[x] - beside, right[line + x]);
    }
  }
  return benchmark_finish(&benchmark, checksum_of(solution, cells), correct);
}
