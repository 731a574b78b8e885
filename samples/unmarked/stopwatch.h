#ifndef STOPWATCH_H
#define STOPWATCH_H

#include <time.h>

static inline double read_clock(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* Nobody can tell what a call through this pointer touches, so all arrays come back to the host
 * before it. The time between two such calls therefore counts the transfers both ways. */
static double (*volatile const seconds_with_data_on_host)(void) = read_clock;

#endif
