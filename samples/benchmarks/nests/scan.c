// Offsets from counts: a running sum of integers. SIZE is their number.
#include "../program.h"

static void place(int n, const int *counts, int *offsets, int *result) {
  int total = 0;
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    offsets[i] = total;
    total += counts[i];
  }
  *result = total;
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 1 << 27, 1 << 28);
  const int n = benchmark.size;
  int *counts = allocate(n, sizeof *counts), *offsets = allocate(n, sizeof *offsets), total = 0;
  for (int i = 0; i < n; i++) {
    counts[i] = (int)(scramble(i) >> 29);
    offsets[i] = -1;
  }

  REPEAT(&benchmark, place, n, counts, offsets, &total);

  bool correct = offsets[0] == 0 && total == offsets[n - 1] + counts[n - 1];
  for (int i = 1; i < n; i++)
    correct &= offsets[i] == offsets[i - 1] + counts[i - 1];
  return benchmark_finish(&benchmark, checksum_of_ints(offsets, n), correct);
}
