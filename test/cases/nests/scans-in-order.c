// A scan gives the sequential results. Where its stores meet, or its reals hold a NaN or come close
// to overflow, the host runs it.
// expect: mixed
// fallback: dependence, order
// min-device-runs: 3
// min-work-items: 256
#include <math.h>
#include <stdio.h>

enum { N = 3000 };
static int value[N], packed[N + 1];
static double real[N], running[N];

static void show(double last) {
  unsigned long hash = 0;
  for (int i = 0; i < N; i++) hash = hash * 31 + value[i] + packed[i];
  printf("%lu %g %g %g\n", hash, running[N / 2], running[N - 1], last);
}

static void add_up(void) {
  double sum = 0.5;
#pragma tornado parallel
  for (int i = 0; i < N; i++) running[i] = sum += real[i];
  show(sum);
}

static void keep_highest(void) {
  double top = -1;
#pragma tornado parallel
  for (int i = 0; i < N; i++) running[i] = top = top > real[i] ? top : real[i];
  show(top);
}

int main(void) {
  for (int i = 0; i < N; i++) value[i] = i * 37 % 11, real[i] = i * 13 % 1009;
  int total = 0, size = 0;
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    int own = value[i];
    value[i] = total;
    total += own;
  }
  show(total);
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    packed[size] = i;
    size += value[i] % 2;
  }
  show(size);
  add_up();
  keep_highest();
  real[1] = -1e308, real[N - 9] = real[N - 8] = 1e308;
  add_up();
  real[100] = NAN;
  keep_highest();
}
