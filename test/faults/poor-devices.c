// A device that lacks something gets the loops that it can run, and the output is the same.
//
// RUN: %{scratch} && tornado-cc -O1 --tornado-strict %s -o loops
// RUN: cc -O1 %s -o plain && ./plain > expected && export TORNADO_PROFILE=profile.json
// DEFINE: %{run} = ./loops 2> messages | diff expected -
//
// RUN: env FAULTY_POSE=no-doubles %{run} && %{totals} profile.json device_runs=3 host_runs=1
// RUN: grep "warning: loop 'halve' .* lacks doubles" messages
//
// RUN: export FAULTY_POSE='gpu small-groups' TORNADO_DEVICE=0
// RUN: %{run} && %{totals} profile.json device_runs=4 host_runs=0
// RUN: env TORNADO_SET=fill.local=1x8x8 %{run} && %{totals} profile.json device_runs=4
//
// RUN: env FAULTY_POSE='other-cpu small-memory' %{run} && %{holds} profile.json 'device_runs > 0'
//
// Another driver may copy the memory that it is lent, and later overwrite what lies between rows.
// RUN: env FAULTY_POSE=other-cpu %{run} && %{holds} profile.json 'bytes_to_host > 0' 'host_runs == 0'
//
// A GPU that shares the host's memory works in place, unless its driver is found to copy.
// RUN: env FAULTY_POSE='gpu integrated' %{run} && %{holds} profile.json 'device_runs == 4' 'bytes_to_host < 4000'
// RUN: env FAULTY_POSE='gpu integrated copying' %{run} && %{holds} profile.json 'device_runs == 4' 'bytes_to_host >= 4000'
//
// RUN: env FAULTY_POSE=old TORNADO_DEVICE=cpu %{run} && grep 'is older than OpenCL 1.2' messages
// RUN: env FAULTY_POSE=big-endian tornado devices | grep 'has another byte order'
// RUN: env FAULTY_POSE=embedded tornado devices | grep 'lacks rounding to nearest'
#include <stdio.h>

enum { SIDE = 48, DEPTH = 4, BINS = 500 };
static int cube[DEPTH][SIDE][SIDE], bins[BINS];
static double halves[BINS];

static void fill(void) {
#pragma tornado parallel collapse(3)
  for (int z = 0; z < DEPTH; z++)
    for (int y = 0; y < SIDE; y++)
      for (int x = 0; x < SIDE; x++)
        cube[z][y][x] = x * y + z;
}

static void count(const int *values, int length) {
#pragma tornado parallel
  for (int i = 0; i < length; i++)
    bins[(unsigned)values[i] % BINS]++;
}

static long weigh(void) {
  long sum = 0;
#pragma tornado parallel
  for (int i = 0; i < BINS; i++)
    sum += bins[i] * i;
  return sum;
}

static void halve(void) {
#pragma tornado parallel
  for (int i = 0; i < BINS; i++)
    halves[i] = bins[i] * 0.1;
}

int main(void) {
  fill();
  count(&cube[0][0][0], DEPTH * SIDE * SIDE);
  printf("%ld\n", weigh());
  halve();
  printf("%g %g\n", halves[0], halves[BINS - 1]);
}
