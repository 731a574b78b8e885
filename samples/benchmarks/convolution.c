// Filters a picture of floats with 5 by 5 weights. SIZE is the side of the picture.
#include "program.h"

enum { RADIUS = 2, WIDTH = 2 * RADIUS + 1, WEIGHTS = WIDTH * WIDTH };

static void convolve(int n, const float *in, const float *weights, float *out) {
  ACC(parallel loop collapse(2) present(in [0:1], weights [0:1], out [0:1]))
  TARGET_FOR(collapse(2))
  OMP_FOR()
#pragma tornado parallel
  for (int y = RADIUS; y < n - RADIUS; y++)
    for (int x = RADIUS; x < n - RADIUS; x++) {
      float sum = 0;
      for (int dy = -RADIUS; dy <= RADIUS; dy++)
        for (int dx = -RADIUS; dx <= RADIUS; dx++)
          sum += weights[(dy + RADIUS) * WIDTH + dx + RADIUS] * in[(y + dy) * n + x + dx];
      out[y * n + x] = sum;
    }
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 8192, 32768);
  const int n = benchmark.size, cells = n * n;
  float *in = random_floats(cells, 1, 0, 1), *weights = random_floats(WEIGHTS, 2, 0, 1);
  float *out = random_floats(cells, 3, -1, -1);

  DATA_IN(in [0:cells], weights [0:WEIGHTS])
  DATA_INOUT(out [0:cells])
  REPEAT(&benchmark, convolve, n, in, weights, out);

  bool correct = true;
  for (int s = 0; s < SAMPLES; s++) {
    const int at = sample_at(s, cells), y = at / n, x = at % n;
    const bool inside = y >= RADIUS && y < n - RADIUS && x >= RADIUS && x < n - RADIUS;
    double expected = inside ? 0 : -1;
    for (int w = 0; inside && w < WEIGHTS; w++)
      expected += weights[w] * in[at + (w / WIDTH - RADIUS) * n + w % WIDTH - RADIUS];
    correct &= is_close_float(out[at], expected);
  }
  return benchmark_finish(&benchmark, checksum_of_floats(out, cells), correct);
}
