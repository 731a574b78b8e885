// What was learned from overlapping scans of one index array is forgotten when the host or a kernel
// changes either end of it, also when kernels work in the host's memory.
// RUN: %{scratch} && gcc -O2 %s -o plain && ./plain > expected
// RUN: tornado-gcc -O2 --tornado-strict %s -o rows
// RUN: TORNADO_ZERO_COPY=1 %{offloads} ./rows | diff expected -
// RUN: TORNADO_ZERO_COPY=0 %{offloads} ./rows | diff expected -
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 500, ENTRIES = 40000 };

int main(void) {
  int *start = malloc((ROWS + 1) * sizeof *start), *column = malloc(ENTRIES * sizeof *column);
  long *x = malloc(ENTRIES * sizeof *x), *y = malloc(ROWS * sizeof *y);
  for (int k = 0; k < ENTRIES; k++)
    column[k] = k, x[k] = k % 97;
  for (int row = 0; row <= ROWS; row++)
    start[row] = 10000 + 3 * row;

  for (int step = 0; step < 12; step++) {
    if (step == 3)
      start[ROWS] = 20000;
    if (step == 6)
      start[0] = 0;
    if (step == 9) {
#pragma tornado parallel
      for (int row = 0; row <= ROWS; row++)
        start[row] += 20000;
    }
#pragma tornado parallel
    for (int row = 0; row < ROWS; row++) {
      long sum = 0;
      for (int k = start[row]; k < start[row + 1]; k++)
        sum += x[column[k]];
      y[row] = sum;
    }
    printf("%ld %ld %ld\n", y[0], y[ROWS / 2], y[ROWS - 1]);
  }
  return 0;
}
