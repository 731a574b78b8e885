// A long table of rows is gone through once, with no system call for each row, whether the rows lie
// in one block or in their own. A pointer that changes is noticed.
//
// RUN: %{scratch} && gcc -O2 %s -o plain && tornado-gcc -O2 --tornado-strict %s -o program
// RUN: gcc -O2 -shared -fPIC %S/Inputs/count-probes.c -o counter.so
// RUN: for layout in block own; do ./plain $layout > expected && \
// RUN:   env LD_PRELOAD=%t/counter.so TORNADO_ZERO_COPY=0 TORNADO_PROFILE=p.json \
// RUN:     ./program $layout 2> log | diff expected - && \
// RUN:   %{holds} p.json 'device_runs == 10' 'host_runs == 0' 'bytes_to_device < 20000 * 400' && \
// RUN:   %{totals} p.json plans=2 && test $(sed -n 's/^probes: //p' log | tail -1) -lt 5000 \
// RUN:   || exit 1; done
// UNSUPPORTED: sanitize-address, sanitize-thread
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS = 20000, MOST = 40 };

int main(int argc, char **argv) {
  long **rows = malloc(ROWS * sizeof *rows), *sums = malloc(ROWS * sizeof *sums);
  long *next = strcmp(argv[1], "block") ? NULL : malloc(ROWS * MOST * sizeof *next);
  int *lengths = malloc(ROWS * sizeof *lengths);
  for (int row = 0; row < ROWS; row++) {
    lengths[row] = MOST - row % 7;
    rows[row] = next ? next : malloc(lengths[row] * sizeof *next);
    next += next ? lengths[row] : 0;
    for (int k = 0; k < lengths[row]; k++)
      rows[row][k] = row % 89 + k;
  }
  for (int step = 0; step < 10; step++) {
    if (step == 5)
      rows[ROWS - 1] = rows[0] + 1, lengths[ROWS - 1] = 5;
#pragma tornado parallel
    for (int row = 0; row < ROWS; row++) {
      long sum = step;
      for (int k = 0; k < lengths[row]; k++)
        sum += rows[row][k];
      sums[row] = sum;
    }
    printf("%ld %ld %ld\n", sums[0], sums[ROWS / 2], sums[ROWS - 1]);
  }
}
