// Times calls whose data stays on the device. All of it is in this header, and it calls only the
// clock and stream functions, so that Tornado can see that it leaves the program's arrays alone.
//
// On its own, a program makes REPETITIONS calls and times each. With BENCHMARK_PACED set it warms
// up, and then times up to REPETITIONS batches of calls. Before and after those it prints `paused`
// and waits for a byte or the end of its input, so that it can be given the device to itself.
#ifndef BENCHMARKS_STEADY_H
#define BENCHMARKS_STEADY_H

#include "harness.h"

#include <stdio.h>
#include <time.h>

// A batch is long enough for the wait at its end not to count.
static const double batch_seconds = 0.01;
// A slow variant stops after this long, with fewer batches than were asked for.
static const double timing_seconds = 0.3;
enum { WARM_UP_BATCH = 8, MIN_SAMPLES = 3 };

static inline double steady_clock(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static inline void steady_pause(void) {
  char byte = 0;
  printf("paused\n");
  fflush(stdout);
  const size_t received = fread(&byte, 1, 1, stdin);
  (void)received;
}

// Accounts for a batch that has just ended, and returns whether another is needed.
static inline bool steady_end_batch(Pace *pace, int repetitions, double *call_seconds, double now) {
  const double seconds = now - pace->batch_start;
  if (pace->calls == 1)
    pace->first_call_end = now;
  if (pace->phase == WARMING_UP) {
    const bool is_slow = pace->calls > 1 && seconds > 5 * batch_seconds;
    if (!is_slow && pace->batch < WARM_UP_BATCH) {
      pace->batch *= pace->calls > 1 ? 2 : 1;
      return true;
    }
    steady_pause();
    pace->phase = TIMING;
    pace->batch = 1;
    pace->timing_start = steady_clock();
    return true;
  }
  if (pace->is_paced && seconds < batch_seconds) {
    pace->batch *= seconds < batch_seconds / 4 ? 4 : 2;
    pace->samples = 0;
    return true;
  }
  call_seconds[pace->samples] = seconds / pace->batch;
  pace->samples++;
  const bool is_late =
      pace->is_paced && pace->samples >= MIN_SAMPLES && now - pace->timing_start > timing_seconds;
  return pace->samples < repetitions && !is_late;
}

// The clock is read only when `calls_left` is zero.
static inline bool steady_advance(Pace *pace, int repetitions, double *call_seconds) {
  if (pace->calls_left == 0) {
    if (pace->phase == NOT_STARTED) {
      pace->phase = pace->is_paced ? WARMING_UP : TIMING;
      pace->batch = 1;
    } else if (!steady_end_batch(pace, repetitions, call_seconds, steady_clock())) {
      if (pace->is_paced)
        steady_pause();
      pace->repeat_seconds = steady_clock() - pace->first_call_end;
      return false;
    }
    pace->calls_left = pace->batch;
    pace->batch_start = steady_clock();
  }
  pace->calls_left--;
  pace->calls++;
  return true;
}

// It works on a copy, because Tornado cannot foresee a statement that reads back what it stores.
static inline bool steady_next_call(Benchmark *benchmark) {
  Pace pace = benchmark->pace;
  const bool goes_on = steady_advance(&pace, benchmark->repetitions, benchmark->call_seconds);
  benchmark->pace = pace;
  return goes_on;
}

#endif
