// Sends an array of ordinary memory to the device in each call, to a loop that does little with it.
// Tornado's profile has the time of the copies. SIZE is the number of doubles.
#include "harness.h"

static double add_up(int n, const double *values) {
  double sum = 0;
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    sum += values[i];
  return sum;
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 1 << 27, 1 << 30);
  const int n = benchmark.size;
  double *values = random_doubles(n, 1, 1, 1), sum = 0;
  while (benchmark_next_call(&benchmark))
    sum = add_up(n, values);
  return benchmark_finish(&benchmark, sum, sum == n);
}
