// A step of diffusion with insulated borders, cut into blocks for a CPU's cache. SIZE is the side
// of the grid.
#include "../program.h"

enum { BLOCK = 128 };

static void diffuse(int n, const double *in, double *out) {
  const int across = (n + BLOCK - 1) / BLOCK;
#pragma tornado parallel
  for (int block = 0; block < across * across; block++) {
    const int top = block / across * BLOCK, left = block % across * BLOCK;
    const int bottom = top + BLOCK < n ? top + BLOCK : n;
    const int right = left + BLOCK < n ? left + BLOCK : n;
    for (int i = top; i < bottom; i++)
      for (int j = left; j < right; j++) {
        const double here = in[i * n + j];
        const double north = i > 0 ? in[(i - 1) * n + j] : here;
        const double south = i < n - 1 ? in[(i + 1) * n + j] : here;
        const double west = j > 0 ? in[i * n + j - 1] : here;
        const double east = j < n - 1 ? in[i * n + j + 1] : here;
        out[i * n + j] = 0.5 * here + 0.125 * (north + south + west + east);
      }
  }
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 8000, 32768);
  const int n = benchmark.size, cells = n * n;
  double *in = random_doubles(cells, 1, 0, 1), *out = unwritten_doubles(cells);

  REPEAT(&benchmark, diffuse, n, in, out);

  bool correct = true;
  for (int s = 0; s < SAMPLES; s++) {
    const int at = sample_at(s, cells), i = at / n, j = at % n;
    const double around =
        in[at - n * (i > 0)] + in[at + n * (i < n - 1)] + in[at - (j > 0)] + in[at + (j < n - 1)];
    correct &= is_close(out[at], in[at] / 2 + around / 8);
  }
  return benchmark_finish(&benchmark, checksum_of(out, cells), correct);
}
