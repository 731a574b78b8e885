// Keeps the positive half of a vector, in order. SIZE is its length.
#include "../program.h"

static void keep_positive(int n, const float *values, float *kept, int *result) {
  int count = 0;
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    if (values[i] > 0)
      kept[count++] = values[i];
  *result = count;
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 1 << 27, 1 << 30);
  const int n = benchmark.size;
  // What lies beyond the kept values must stay negative.
  float *values = random_floats(n, 1, -1, 1), *kept = random_floats(n, 2, -1, -1);
  int count = 0;

  REPEAT(&benchmark, keep_positive, n, values, kept, &count);

  bool correct = true;
  int expected = 0;
  for (int i = 0; i < n; i++) {
    const bool is_kept = values[i] > 0;
    correct &= !is_kept | (kept[expected] == values[i]);
    expected += is_kept;
  }
  correct &= count == expected && (count == n || kept[count] == -1);
  return benchmark_finish(&benchmark, checksum_of_floats(kept, n), correct);
}
