// A team's time loop, in its region and in a called function, copies the arrays once. Single threads
// and all threads use elements in between.
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=3 OMP_WAIT_POLICY=passive
// min-device-runs: 60
// max-bytes-to-device: 500000
// max-bytes-to-host: 500000
#include <stdio.h>

enum { N = 50000, STEPS = 20 };

static unsigned now[N], next[N];
static unsigned long total, probes;

static void smooth(unsigned *to, const unsigned *from, int n) {
#pragma omp for
  for (int i = 1; i < n - 1; i++)
    to[i] = from[i - 1] + 3 * from[i] + from[i + 1];
#pragma omp single
  to[7] += to[n / 2];
}

int main(void) {
  int i;
  for (i = 0; i < N; i++)
    now[i] = i * 2654435761u;
#pragma omp parallel private(i)
  for (int step = 0; step < STEPS; step++) {
    smooth(next, now, N);
    unsigned seen = next[100 + step];
#pragma omp atomic
    probes += seen;
#pragma omp barrier
#pragma omp master
    next[step + 200] = seen;
#pragma omp barrier
    smooth(now, next, N);
#pragma omp for reduction(+ : total) nowait
    for (i = 0; i < N; i++)
      total += now[i] >> 8;
#pragma omp critical
    probes += now[300];
#pragma omp barrier
  }
  printf("%lu %lu %u %u %d\n", total, probes, now[7], next[210], i);
  return 0;
}
