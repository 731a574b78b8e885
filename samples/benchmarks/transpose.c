// Transposes a matrix of floats, so that one of its two accesses has a stride. SIZE is its side.
#include "program.h"

static void transpose(int n, const float *in, float *out) {
  ACC(parallel loop collapse(2) present(in [0:1], out [0:1]))
  TARGET_FOR(collapse(2))
  OMP_FOR()
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      out[i * n + j] = in[j * n + i];
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 8192, 32768);
  const int n = benchmark.size, cells = n * n;
  float *in = random_floats(cells, 1, 0, 1), *out = unwritten_floats(cells);

  DATA_IN(in [0:cells])
  DATA_OUT(out [0:cells])
  REPEAT(&benchmark, transpose, n, in, out);

  bool correct = true;
  for (int s = 0; s < SAMPLES; s++) {
    const int at = sample_at(s, cells);
    correct &= out[at] == in[at % n * n + at / n];
  }
  return benchmark_finish(&benchmark, checksum_of_floats(out, cells), correct);
}
