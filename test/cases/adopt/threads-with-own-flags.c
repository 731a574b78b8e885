// Threads that each point to their own copy of equal flags agree on a loop. If a flag or an array
// differs for any of them, the host runs it, on current data.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=3
// expect: mixed
// fallback: tornado-thread-number
// min-device-runs: 4
// min-host-runs: 8
// max-host-runs: 8
#include <omp.h>
#include <stdio.h>

enum { N = 3000, STEPS = 12 };
static int cells[N], others[N];

static void shift(int *to, const int *flags, const int *modulus) {
#pragma omp for schedule(static)
  for (int i = 0; i < N; i++) to[i] = (to[i] * flags[0] + i % 7 + flags[1]) % *modulus;
}

int main(void) {
  int modulus = 1009;
#pragma omp parallel
  {
    const int thread = omp_get_thread_num();
    for (int step = 0; step < STEPS; step++) {
      int flags[2] = {3, step + (step % 3 == 1 && thread == step / 3 % 3)};
      shift(step % 3 == 2 && thread == 2 ? others : cells, flags, &modulus);
    }
  }
  long sum = 0;
  for (int i = 0; i < N; i++) sum += (cells[i] + 3L * others[i]) * (i % 11);
  printf("%ld\n", sum);
}
