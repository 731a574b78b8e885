// A 256-bin histogram, whose iterations share the bins. SIZE is the number of bytes counted.
#include "harness.h"

#include <stdlib.h>
#include <string.h>

enum { BINS = 256 };

static void histogram(int n, const unsigned char *bytes, unsigned *counts) {
  memset(counts, 0, BINS * sizeof *counts);
#ifdef _OPENMP
#pragma omp parallel for reduction(+ : counts[0 : BINS])
#else
#pragma tornado parallel
#endif
  for (int i = 0; i < n; i++)
    counts[bytes[i]]++;
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 1 << 26, 1 << 30);
  const int n = benchmark.size;
  unsigned char *bytes = allocate(n, 1);
  unsigned counts[BINS] = {0}, expected[BINS] = {0};
  for (int i = 0; i < n; i++) {
    // The mean of two bytes crowds the middle bins, as a photograph does.
    const unsigned random = scramble(i);
    bytes[i] = ((random >> 24) + (random >> 16 & 255)) / 2;
    expected[bytes[i]]++;
  }

  while (benchmark_next_call(&benchmark))
    histogram(n, bytes, counts);

  double checksum = 0;
  for (int bin = 0; bin < BINS; bin++)
    checksum += (bin + 1.0) * counts[bin];
  free(bytes);
  return benchmark_finish(&benchmark, checksum, memcmp(counts, expected, sizeof counts) == 0);
}
