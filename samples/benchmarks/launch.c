// What one launch of a tiny loop costs the host, with its data on the device. SIZE is the number of
// launches in a call, which ends by waiting for them. Bursts then time the launches alone.
#include "launch.h"

static void advance(double *cells, int step) {
#pragma tornado parallel
  for (int i = 0; i < LAUNCH_CELLS; i++)
    cells[i] += step;
}

static void run(double *cells, int launches) {
  for (int step = 1; step <= launches; step++)
    advance(cells, step);
}

static double time_burst(double *cells) {
  advance(cells, 0);
  const double start = ticker_seconds;
  run(cells, BURST_LAUNCHES);
  return ticker_seconds - start;
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, LAUNCH_DEFAULT_SIZE, LAUNCH_MAX_SIZE);
  Launch data = launch_create();
  while (benchmark_next_call(&benchmark))
    run(data.cells, benchmark.size);

  ticker_start();
  for (int burst = 0; burst < BURSTS; burst++) {
    data.burst_seconds[burst] = time_burst(data.cells);
    // Reading a real clock empties the queue for the next burst.
    seconds_now();
  }
  ticker_stop();
  return launch_finish(&benchmark, &data);
}
