// A five-point stencil. SIZE is the side of the grid.
#include "program.h"

static void stencil(int n, const double *in, double *out) {
  ACC(parallel loop collapse(2) present(in [0:1], out [0:1]))
  TARGET_FOR(collapse(2))
  OMP_FOR()
#pragma tornado parallel
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < n - 1; j++)
      out[i * n + j] = 0.2 * (in[i * n + j] + in[i * n + j - 1] + in[i * n + j + 1] +
                              in[(i - 1) * n + j] + in[(i + 1) * n + j]);
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 8192, 32768);
  const int n = benchmark.size, cells = n * n;
  // The output starts at a value that no average of the input has, and its border must keep it.
  double *in = random_doubles(cells, 1, 0, 1), *out = random_doubles(cells, 2, 2, 2);

  DATA_IN(in [0:cells])
  DATA_INOUT(out [0:cells])
  REPEAT(&benchmark, stencil, n, in, out);

  bool correct = true;
  for (int s = 0; s < SAMPLES; s++) {
    const int at = sample_at(s, cells), i = at / n, j = at % n;
    const bool inside = i > 0 && i < n - 1 && j > 0 && j < n - 1;
    const double *cell = &in[at];
    correct &=
        is_close(out[at], inside ? (cell[-n] + cell[-1] + *cell + cell[1] + cell[n]) / 5 : 2);
  }
  return benchmark_finish(&benchmark, checksum_of(out, cells), correct);
}
