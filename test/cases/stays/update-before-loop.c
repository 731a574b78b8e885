// Data stays on the device when a 'target update' stands directly before a loop's directive.
// flags: -fopenmp -foffload=disable
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=2
// max-bytes-to-device: 50000
// max-bytes-to-host: 50000
#include <stdio.h>

enum { N = 10000 };
static int counts[N], amount[2];

int main(void) {
#pragma omp target data map(tofrom : counts) map(alloc : amount)
  for (int step = 0; step < 20; step++) {
    amount[step % 2] = step;
#pragma omp target update to(amount)
#pragma omp target teams distribute parallel for
    for (int i = 0; i < N; i++)
      counts[i] += amount[i % 2];
  }
  printf("%d %d\n", counts[0], counts[N - 1]);
}
