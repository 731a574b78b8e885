// For each pair of bit sets, counts the members that they share. SIZE is the number of sets.
#include "program.h"

#include <stdint.h>

static void correlate(int n, int words, const uint64_t *sets, int *shared) {
  ACC(parallel loop collapse(2) present(sets [0:1], shared [0:1]))
  TARGET_FOR(collapse(2))
  OMP_FOR()
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      int count = 0;
      ACC(loop seq)
      for (int w = 0; w < words; w++)
        count += __builtin_popcountll(sets[i * words + w] & sets[j * words + w]);
      shared[i * n + j] = count;
    }
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 4096, 32768);
  const int n = benchmark.size, words = 1 + n / 16, cells = n * n;
  uint64_t *sets = allocate((size_t)n * words, sizeof *sets);
  int *shared = allocate(cells, sizeof *shared);
  for (int w = 0; w < n * words; w++)
    sets[w] = (uint64_t)scramble(2 * w + 1) << 32 | scramble(2 * w + 2);

  DATA_IN(sets [0:n * words])
  DATA_OUT(shared [0:cells])
  REPEAT(&benchmark, correlate, n, words, sets, shared);

  bool correct = true;
  for (int s = 0; s < SAMPLES; s++) {
    const int at = sample_at(s, cells);
    int expected = 0;
    for (int w = 0; w < words; w++)
      expected += __builtin_popcountll(sets[at / n * words + w] & sets[at % n * words + w]);
    correct &= shared[at] == expected;
  }
  return benchmark_finish(&benchmark, checksum_of_ints(shared, cells), correct);
}
