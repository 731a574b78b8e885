// A team that has stopped meeting comes together again for a loop that a device would do faster, and
// sees its results. The function that runs it began while its thread was quiet. The device is
// expected to gain because the host seems to have one thread.
//
// REQUIRES: several-cores
// RUN: %{scratch} && tornado-cc -O0 -fopenmp --tornado-from=openmp %s -o recalled
// RUN: export OMP_NUM_THREADS=1 TORNADO_ZERO_COPY=0 TORNADO_LOG=fallback,kernels
// RUN: env TORNADO_CACHE_DIR=$PWD/cache timeout 300 ./recalled 2>&1 \
// RUN:   | awk '{ print } /groups of/ { ran = 1 } ran && /^(right|wrong)/ { exit }' \
// RUN:   | uniq > log || true; FileCheck %s --implicit-check-not=wrong < log
//
// CHECK: runs on the host: its team had stopped meeting at loops
// CHECK: runs on {{.*}} groups of
// CHECK: right
#include <stdio.h>

enum { N = 100000 };
static unsigned values[N], expected;

static unsigned stirred(unsigned value, int rounds) {
  for (int round = 0; round < rounds; round++)
    value = value * 3 + 1;
  return value;
}

static void stir(int count, int rounds) {
#pragma omp for
  for (int i = 0; i < count; i++)
    values[i] = stirred(values[i], rounds);
#pragma omp single
  {
    expected = stirred(expected, rounds);
    fputs(values[7] == expected ? "right\n" : "wrong\n", stderr);
  }
}

static void repeat(int times, int count, int rounds) {
  for (int time = 0; time < times; time++)
    stir(count, rounds);
}

int main(void) {
#pragma omp parallel num_threads(2)
  {
    repeat(1000, 8, 1);
    repeat(1000000, N, 200);
  }
}
