// Each thread of a team runs loops that update the same bins atomically, in this file or another.
// A kernel's updates would not be atomic for the other threads, so only the last loop has one.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// expect: mixed
// fallback: synchronisation
// min-host-runs: 6
// max-device-runs: 1
#include <stdio.h>

void count_in(long *bin);

enum { count = 100000 };
static long bins[16];

static void count_elsewhere(void) {
#pragma omp parallel for
  for (int i = 0; i < count; i++)
    count_in(&bins[i * 7 % 13]);
}

static void count_marked(void) {
#pragma tornado parallel
  for (int i = 0; i < count; i++) {
#pragma omp atomic
    bins[i * 5 % 11]++;
  }
}

int main(void) {
#pragma omp parallel num_threads(3)
  {
    count_elsewhere();
    count_marked();
  }
  count_elsewhere();
  for (int bin = 0; bin < 16; bin++)
    printf("%ld\n", bins[bin]);
  return 0;
}
