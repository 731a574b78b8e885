// A step of heat flow in a cube of floats: a seven-point stencil. SIZE is the side of the cube.
#include "program.h"

static void diffuse(int n, float rate, const float *in, float *out) {
  ACC(parallel loop collapse(3) present(in [0:1], out [0:1]))
  TARGET_FOR(collapse(3))
  OMP_FOR()
#pragma tornado parallel
  for (int i = 1; i < n - 1; i++)
    for (int j = 1; j < n - 1; j++)
      for (int k = 1; k < n - 1; k++) {
        const int at = (i * n + j) * n + k;
        const float around =
            in[at - 1] + in[at + 1] + in[at - n] + in[at + n] + in[at - n * n] + in[at + n * n];
        out[at] = in[at] + rate * (around - 6 * in[at]);
      }
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 448, 1024);
  const int n = benchmark.size, cells = n * n * n;
  const float rate = 0.125F;
  float *in = random_floats(cells, 1, 0, 1), *out = random_floats(cells, 2, 2, 2);

  DATA_IN(in [0:cells])
  DATA_INOUT(out [0:cells])
  REPEAT(&benchmark, diffuse, n, rate, in, out);

  bool correct = true;
  for (int s = 0; s < SAMPLES; s++) {
    const int at = sample_at(s, cells);
    bool inside = true;
    double expected = in[at];
    for (int axis = 0, step = 1; axis < 3 && inside; axis++, step *= n) {
      inside = at / step % n > 0 && at / step % n < n - 1;
      if (inside)
        expected += rate * (in[at - step] - 2.0 * in[at] + in[at + step]);
    }
    correct &= is_close_float(out[at], inside ? expected : 2);
  }
  return benchmark_finish(&benchmark, checksum_of_floats(out, cells), correct);
}
