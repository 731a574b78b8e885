// A matched filter for each of many channels, in three inner loops: the signal's slopes, their
// energy, and the slopes reversed and scaled. SIZE is a channel's length, and there are 16 times as
// many channels.
#include "../program.h"

#include <math.h>

enum { MAX_LENGTH = 4096 };

static void match(int channels, int n, const double *in, double *out) {
#pragma tornado parallel
  for (int c = 0; c < channels; c++) {
    double slope[MAX_LENGTH];
    slope[0] = in[c * n];
    for (int i = 1; i < n; i++)
      slope[i] = in[c * n + i] - in[c * n + i - 1];
    double energy = 0;
    for (int i = 0; i < n; i++)
      energy += slope[i] * slope[i];
    const double scale = 1 / sqrt(energy);
    for (int i = 0; i < n; i++)
      out[c * n + i] = scale * slope[n - 1 - i];
  }
}

static double slope_at(const double *signal, int i) { return signal[i] - (i ? signal[i - 1] : 0); }

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 2048, MAX_LENGTH);
  const int n = benchmark.size, channels = 16 * n, cells = channels * n;
  double *in = random_doubles(cells, 1, 1, 2), *out = unwritten_doubles(cells);

  REPEAT(&benchmark, match, channels, n, in, out);

  bool correct = true;
  for (int s = 0; s < SAMPLES; s++) {
    const int at = sample_at(s, cells), i = at % n;
    const double *signal = &in[at - i];
    double energy = 0;
    for (int j = 0; j < n; j++)
      energy += slope_at(signal, j) * slope_at(signal, j);
    correct &= is_close(out[at] * sqrt(energy), slope_at(signal, n - 1 - i));
  }
  return benchmark_finish(&benchmark, checksum_of(out, cells), correct);
}
