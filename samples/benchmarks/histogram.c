// A 256-bin histogram, whose iterations share the bins. SIZE is the number of bytes counted.
#include "program.h"

#include <string.h>

enum { BINS = 256 };

static void histogram(int n, const unsigned char *bytes, int *counts) {
  ACC(parallel loop present(counts [0:1]))
  TARGET_FOR()
  OMP_FOR()
#pragma tornado parallel
  for (int bin = 0; bin < BINS; bin++)
    counts[bin] = 0;
  ACC(parallel loop present(bytes [0:1], counts [0:1]))
  TARGET_FOR()
  OMP_FOR(reduction(+ : counts [0:BINS]))
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    ACC(atomic update)
    TEAM(atomic update)
    counts[bytes[i]]++;
  }
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 1 << 27, 1 << 30);
  const int n = benchmark.size;
  unsigned char *bytes = allocate(n, 1);
  int *counts = allocate(BINS, sizeof *counts), expected[BINS] = {0};
  for (int i = 0; i < n; i++) {
    // The mean of two bytes crowds the middle bins, as a photograph does.
    const unsigned random = scramble(i);
    bytes[i] = ((random >> 24) + (random >> 16 & 255)) / 2;
    expected[bytes[i]]++;
  }

  DATA_IN(bytes [0:n])
  DATA_OUT(counts [0:BINS])
  REPEAT(&benchmark, histogram, n, bytes, counts);

  const bool correct = memcmp(counts, expected, sizeof expected) == 0;
  return benchmark_finish(&benchmark, checksum_of_ints(counts, BINS), correct);
}
