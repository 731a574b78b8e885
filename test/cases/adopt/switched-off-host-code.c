// Timers and traces that a setting turns on cost a loop nothing while it is off, although they need
// the host and the thread's number. Once it is on, the host runs the loop, and they work.
// expect: mixed
// fallback: failing-path
// flags: -fopenmp
// tornado-flags: --tornado-from=openmp
// env: OMP_NUM_THREADS=2 OMP_WAIT_POLICY=passive
// min-device-runs: 2
// min-host-runs: 1
// max-host-runs: 1
#include <omp.h>
#include <stdio.h>
#include <time.h>

enum { N = 4000 };
static double values[N];
static int timesIterations, timed;
static time_t latest;

static void note(void) {
  latest = time(NULL);
  timed = 1;
}

static void step(int quiet) {
#pragma omp parallel for
  for (int i = 0; i < N; i++) {
    int me = omp_get_thread_num();
    if (timesIterations && me == 0)
      note();
    values[i] += i % 7;
    if (quiet || me != 0)
      continue;
    latest = time(NULL);
  }
}

int main(int argc, char **argv) {
  for (int round = 0; round < 3; round++) {
    timesIterations = round == 2;
    step(argc);
    printf("%g %g %d %d\n", values[1], values[N - 1], timed, latest > 0);
  }
}
