// The softmax of each row of a matrix: two reductions and a scaling in each iteration. SIZE is the
// length of a row, and there are four times as many rows.
#include "program.h"

#include <math.h>

static void softmax(int rows, int n, const float *in, float *out) {
  ACC(parallel loop gang present(in [0:1], out [0:1]))
  TARGET(teams distribute)
  OMP_FOR()
#pragma tornado parallel
  for (int i = 0; i < rows; i++) {
    float largest = -INFINITY, sum = 0;
    ACC(loop vector reduction(max : largest))
    TEAM_FOR(reduction(max : largest))
    OMP(simd reduction(max : largest))
    for (int j = 0; j < n; j++)
      largest = in[i * n + j] > largest ? in[i * n + j] : largest;
    ACC(loop vector reduction(+ : sum))
    TEAM_FOR(reduction(+ : sum))
    for (int j = 0; j < n; j++) {
      out[i * n + j] = expf(in[i * n + j] - largest);
      sum += out[i * n + j];
    }
    ACC(loop vector)
    TEAM_FOR()
    for (int j = 0; j < n; j++)
      out[i * n + j] /= sum;
  }
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 4096, 16384);
  const int n = benchmark.size, rows = 4 * n, cells = rows * n;
  float *in = random_floats(cells, 1, -4, 4), *out = unwritten_floats(cells);

  DATA_IN(in [0:cells])
  DATA_OUT(out [0:cells])
  REPEAT(&benchmark, softmax, rows, n, in, out);

  bool correct = true;
  for (int s = 0; s < SAMPLES; s++) {
    const int at = sample_at(s, cells), first = at - at % n;
    double sum = 0;
    for (int j = 0; j < n; j++)
      sum += exp(in[first + j]);
    correct &= is_close_float(out[at] * sum, exp(in[at]));
  }
  return benchmark_finish(&benchmark, checksum_of_floats(out, cells), correct);
}
