// Large nests of cheap iterations give each work-item several rows, whatever the sizes and layout.
// RUN: %{scratch} && gcc -O2 %s -o plain && ./plain > expected
// RUN: tornado-gcc -O2 --tornado-strict %s -o spans
// RUN: export TORNADO_LOG=kernels TORNADO_ZERO_COPY=0 TORNADO_SET=scheme=fine
// RUN: %{offloads} ./spans 2> log | diff expected - && FileCheck %s < log
#include <stdio.h>

enum { ROWS = 1031, COLUMNS = 1109 };

static int picture[ROWS][COLUMNS], filtered[ROWS][COLUMNS], turned[COLUMNS][ROWS];

static void show(const int *cells) {
  unsigned long hash = 0;
  for (int at = 0; at < ROWS * COLUMNS; at++)
    hash = hash * 31 + cells[at];
  printf("%lu\n", hash);
}

// CHECK: loop 'filter'{{.*}}-DSPAN=4
static void filter(void) {
#pragma tornado parallel
  for (int y = 1; y < ROWS - 1; y++)
    for (int x = 1; x < COLUMNS - 1; x++) {
      int sum = 0;
      for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
          sum += picture[y + dy][x + dx] * (3 * dy + dx);
      filtered[y][x] = sum;
    }
}

// CHECK: loop 'transpose'{{.*}}groups of 8x32x1{{.*}}-DSPAN=4
static void transpose(void) {
#pragma tornado parallel
  for (int x = 0; x < COLUMNS; x++)
    for (int y = 0; y < ROWS; y++)
      turned[x][y] = filtered[y][x];
}

int main(void) {
  for (int y = 0; y < ROWS; y++)
    for (int x = 0; x < COLUMNS; x++)
      picture[y][x] = (y * 131 + x * x) % 251;
  filter();
  transpose();
  show(&filtered[0][0]);
  show(&turned[0][0]);
  return 0;
}
