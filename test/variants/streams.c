// A CPU asks early for arrays that outgrow its caches, and writes past the caches what it does not
// read. The last lanes of a row repeat some iterations, if that changes nothing. hwloc tells PoCL of
// a small processor here.
// REQUIRES: x86-64
// RUN: %{scratch} && gcc -O2 %s -o plain && ./plain > expected
// RUN: tornado-gcc -O2 --tornado-strict %s -o streams
// RUN: export TORNADO_LOG=kernels HWLOC_SYNTHETIC="numa:1(memory=4GB) l3:1(size=1MB) core:2 pu:1"
// RUN: TORNADO_ZERO_COPY=0 %{offloads} ./streams 2> log | diff expected - && FileCheck %s < log
// RUN: TORNADO_ZERO_COPY=1 %{offloads} ./streams 2> log | diff expected - && FileCheck %s < log
#include <stdio.h>

enum { ROWS = 1201, COLUMNS = 1013, CELLS = ROWS * COLUMNS };

static double a[CELLS], b[CELLS];
static int c[CELLS];

static void print(void) {
  long sum = 0;
  for (long i = 0; i < CELLS; i++)
    sum += (long)(a[i] + 3 * b[i] + 5 * c[i]) * (i % 17 + 1);
  printf("%ld\n", sum);
}

static void smooth(int rows, const double *in, double *out) {
#pragma tornado parallel name(smooth)
  for (int i = 1; i < rows - 1; i++)
    for (int j = 1; j < COLUMNS - 1; j++)
      out[i * COLUMNS + j] = in[(i - 1) * COLUMNS + j] + in[(i + 1) * COLUMNS + j] +
                             in[i * COLUMNS + j - 1] + in[i * COLUMNS + j + 1];
  print();
}

static void measure(int columns, const double *in, int *out) {
  double total = 0, least = 99;
  int odd = 0, last = 0;
#pragma tornado parallel name(measure)
  for (int i = 0; i < ROWS; i++)
    for (int j = 0; j < columns; j++) {
      last = (int)in[i * COLUMNS + j] + i + j;
      out[i * COLUMNS + j] = last;
      total += last;
      odd += last & 1;
      least = last < least ? last : least;
    }
  printf("%.0f %.0f %d %d\n", total, least, odd, last);
  print();
}

int main(void) {
  for (long i = 0; i < CELLS; i++)
    a[i] = i * 29 % 83 - 40;

  // Only the row ahead is new to the cache.
  // CHECK: loop 'smooth'{{.*}}-DPREFETCHED=2UL -DBYPASSING=16UL -DOVERLAPS=1
  smooth(ROWS, a, b);
  // CHECK: loop 'smooth'{{.*}}-DLANES=1 {{.*}}-DPREFETCHED=0UL -DBYPASSING=0UL
  smooth(ROWS / 8, b, a);

  // CHECK: loop 'shifted'{{.*}}-DPREFETCHED=3UL -DBYPASSING=4UL
#pragma tornado parallel name(shifted)
  for (int i = 0; i < CELLS - 4; i++)
    c[i + 3] = (int)(a[i + 1] - b[i]);
  print();

  // CHECK: loop 'update'{{.*}}-DPREFETCHED={{[1-9]}}UL -DBYPASSING=0UL -DOVERLAPS=0
#pragma tornado parallel name(update)
  for (int i = 0; i < ROWS; i++)
    for (int j = 2; j < COLUMNS; j++)
      a[i * COLUMNS + j] += b[i * COLUMNS + j];
  print();

  // Each remainder of a row, and rows that the work-items' blocks cut anywhere.
  // CHECK-COUNT-10: loop 'measure'{{.*}}-DOVERLAPS=1
  for (int columns = 8; columns < 17; columns++)
    measure(columns, a, c);
  measure(COLUMNS, b, c);
  return 0;
}
