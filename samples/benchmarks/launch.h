// The launch benchmark's data and check, shared with the hand-written OpenCL version.
#ifndef BENCHMARKS_LAUNCH_H
#define BENCHMARKS_LAUNCH_H

#include "harness.h"
#include "ticker.h"

#include <stdio.h>
#include <stdlib.h>

enum { LAUNCH_DEFAULT_SIZE = 20000, LAUNCH_MAX_SIZE = 1 << 24, LAUNCH_CELLS = 256 };
// A burst is too short to fill a driver's queue, so the host never waits for the device in it.
enum { BURST_LAUNCHES = 200 };
#ifndef BURSTS
#define BURSTS 51
#endif

typedef struct {
  double *cells;
  double burst_seconds[BURSTS];
} Launch;

static inline Launch launch_create(void) {
  return (Launch){.cells = allocate(LAUNCH_CELLS, sizeof(double))};
}

// Steps count from 1, and each adds its number to every cell. A burst has a step 0 as well, which
// is not timed, since it may have to move the data.
static inline int launch_finish(Benchmark *benchmark, Launch *data) {
  const double in_call = benchmark->size * (benchmark->size + 1.0) / 2;
  const double in_burst = BURST_LAUNCHES * (BURST_LAUNCHES + 1.0) / 2;
  bool correct = true;
  for (int i = 0; i < LAUNCH_CELLS; i++)
    correct &= data->cells[i] == benchmark->repetitions * in_call + BURSTS * in_burst;
  const double checksum = checksum_of(data->cells, LAUNCH_CELLS);
  free(data->cells);
  printf("burst_launch_seconds: %.12f\n", median_of(data->burst_seconds, BURSTS) / BURST_LAUNCHES);
  return benchmark_finish(benchmark, checksum, correct);
}

#endif
