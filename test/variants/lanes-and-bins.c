// Neighbouring iterations run in lockstep, and small histograms are counted by each group first.
// RUN: %{scratch} && gcc -O2 %s -lm -o plain && ./plain > expected
// RUN: tornado-gcc -O2 --tornado-strict %s -lm -o lanes
// RUN: export TORNADO_LOG=kernels TORNADO_ZERO_COPY=0
// RUN: %{offloads} ./lanes 2> log | diff expected - && FileCheck %s --check-prefixes=CHECK,CORES < log
// RUN: TORNADO_SET=scheme=fine %{offloads} ./lanes 2> log | diff expected -
// RUN: FileCheck %s --check-prefixes=CHECK,GROUPS < log
#include <math.h>
#include <stdio.h>

// Enough for several iterations a work-item on any number of cores up to 256.
enum { N = (1 << 20) + 13, BINS = 100 };

static float x[N], y[N];
static int counts[BINS] = {5};
static double weights[BINS];

int main(void) {
  for (int i = 0; i < N; i++)
    x[i] = (i * 29L + 11) % 83;

  // CHECK: loop 'search'{{.*}}-DLANES={{[48]}}
  float least = 99;
  int first = -1, last = -1;
  long sum = 7;
#pragma tornado parallel name(search)
  for (int i = 0; i < N; i++) {
    y[i] = 2 * x[i];
    sum += (long)x[i];
    last = x[i] == 5 ? i : last;
    if (x[i] < least) {
      least = x[i];
      first = i;
    }
  }
  printf("%ld, %.0f first at %d, 5 last at %d, %.0f\n", sum, least, first, last, y[N - 1]);

  // CORES: loop 'math'{{.*}}-DLANES=8
#pragma tornado parallel name(math)
  for (int i = 0; i < N; i++)
    y[i] = powf(x[i] / 40, 1.5f) + expf(-x[i]);
  printf("%.3f %.3f %.3f\n", y[1], y[N / 2], y[N - 1]);

  // CORES: loop 'windows'{{.*}}-DLANES=32
#pragma tornado parallel name(windows)
  for (int i = 0; i < 1003; i++) {
    float before = 0, now = 1;
    for (int k = 0; k < 20; k++) {
      float next = before + x[i + k];
      before = now;
      now = next;
    }
    y[i] = now - 2 * before;
  }
  printf("%.0f %.0f %.0f\n", y[0], y[517], y[1002]);

  // CORES: loop 'histogram'{{.*}}-DBINS_{{.}}={{[1-9]}}
  // GROUPS: loop 'histogram'{{.*}}-DBINS_{{.}}={{[1-9]}}
#pragma tornado parallel name(histogram)
  for (int i = 0; i < N; i++) {
    counts[(int)x[i]] -= 3;
    weights[(int)x[i] / 2 + 9] += i % 4;
  }
  for (int bin = 0; bin < BINS; bin += 9)
    printf("%d %.0f\n", counts[bin], weights[bin]);
  return 0;
}
