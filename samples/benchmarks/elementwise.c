// A chain of small element-wise loops, as array code tends to be written: scale, shift, clamp,
// gate and add back. SIZE is the length of the vectors.
#include "program.h"

static void layer(int n, float scale, const float *x, const float *bias, const float *gate,
                  float *t, float *y) {
  ACC(parallel loop present(x [0:1], t [0:1]))
  TARGET_FOR()
  OMP_FOR()
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    t[i] = scale * x[i];
  ACC(parallel loop present(bias [0:1], t [0:1]))
  TARGET_FOR()
  OMP_FOR()
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    t[i] += bias[i];
  ACC(parallel loop present(t [0:1]))
  TARGET_FOR()
  OMP_FOR()
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    t[i] = t[i] > 0 ? t[i] : 0;
  ACC(parallel loop present(gate [0:1], t [0:1], y [0:1]))
  TARGET_FOR()
  OMP_FOR()
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    y[i] = t[i] * gate[i];
  ACC(parallel loop present(x [0:1], y [0:1]))
  TARGET_FOR()
  OMP_FOR()
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    y[i] += x[i];
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 1 << 22, 1 << 30);
  const int n = benchmark.size;
  const float scale = 1.5F;
  float *x = random_floats(n, 1, 0, 1), *bias = random_floats(n, 2, -1, 0);
  float *gate = random_floats(n, 3, 0, 1), *t = unwritten_floats(n), *y = unwritten_floats(n);

  DATA_IN(x [0:n], bias [0:n], gate [0:n])
  DATA_SCRATCH(t [0:n])
  DATA_OUT(y [0:n])
  REPEAT(&benchmark, layer, n, scale, x, bias, gate, t, y);

  bool correct = true;
  for (int s = 0; s < SAMPLES; s++) {
    const int i = sample_at(s, n);
    const double shifted = scale * x[i] + bias[i];
    correct &= is_close_float(y[i], x[i] + (shifted > 0 ? shifted * gate[i] : 0));
  }
  return benchmark_finish(&benchmark, checksum_of_floats(y, n), correct);
}
