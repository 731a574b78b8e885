// The table of edit distances between two strings. It has no pragma, and is built with
// --tornado-auto. SIZE is the length of each string.
#include "../program.h"

static int least(int a, int b) { return a < b ? a : b; }

static void align(int n, const char *a, const char *b, int *cost) {
  const int side = n + 1;
  for (int i = 1; i <= n; i++)
    for (int j = 1; j <= n; j++) {
      const int replaced = cost[(i - 1) * side + j - 1] + (a[i - 1] != b[j - 1]);
      const int skipped = least(cost[(i - 1) * side + j], cost[i * side + j - 1]) + 1;
      cost[i * side + j] = least(replaced, skipped);
    }
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 8192, 32768);
  const int n = benchmark.size, side = n + 1;
  char *a = allocate(n, 1), *b = allocate(n, 1);
  int *cost = allocate((size_t)side * side, sizeof *cost);
  // Each letter depends on the last, so this loop stays on the host.
  unsigned state = 1;
  for (int i = 0; i < n; i++) {
    state = scramble(state + i);
    a[i] = "ACGT"[state >> 30];
    b[i] = "ACGT"[state >> 28 & 3];
    cost[i + 1] = cost[(i + 1) * side] = i + 1;
  }

  REPEAT(&benchmark, align, n, a, b, cost);

  // A table whose every cell follows from its neighbours is the right one.
  bool correct = true;
  for (int at = side; correct && at < side * side; at += side)
    for (int j = 1; correct && j <= n; j++) {
      const int *cell = &cost[at + j], differs = a[at / side - 1] != b[j - 1];
      correct = *cell == least(cell[-side - 1] + differs, least(cell[-side], cell[-1]) + 1);
    }
  return benchmark_finish(&benchmark, checksum_of_ints(cost, (size_t)side * side), correct);
}
