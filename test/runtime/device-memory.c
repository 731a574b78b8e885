// The device's memory stays within 1.2 times the data that is there.
//
// RUN: tornado-cc -O1 --tornado-strict %s -o %t
// RUN: export TORNADO_ZERO_COPY=0 TORNADO_REQUIRE_DEVICE=1 TORNADO_PROFILE=%t.json
// DEFINE: %{within} = 'peak_data_bytes <= peak_device_bytes <= 1.2 * peak_data_bytes'
//
// A loop over the interior is followed by one over the whole array.
// RUN: %t interior | grep -x 8 && %{holds} %t.json %{within} 'peak_data_bytes == 8 * 600 * 600'
// RUN: tornado report %t.json | grep 'Devices held at most .* MB, for 2.88 MB of data'
//
// Arrays of ever new sizes come and go.
// RUN: %t sizes | grep -x 3 && %{holds} %t.json %{within} 'peak_data_bytes == 8 * 12 * 50000'
#include <stdio.h>
#include <stdlib.h>

static void fill(double *values, int begin, int end, double value) {
#pragma tornado parallel
  for (int i = begin; i < end; i++)
    values[i] = value + i % 2;
}

static void twice(double *values, int count) {
#pragma tornado parallel
  for (int i = 0; i < count; i++)
    values[i] *= 2;
}

int main(int argc, char **argv) {
  double result = 0;
  if (argv[1][0] == 'i') {
    enum { SIDE = 600 };
    double *grid = calloc(SIDE * SIDE, sizeof *grid);
    fill(grid, SIDE, SIDE * (SIDE - 1), 3);
    twice(grid, SIDE * SIDE);
    result = grid[1] + grid[SIDE + 1];
  } else {
    for (int count = 50000; count <= 12 * 50000; count += 50000) {
      double *values = malloc(count * sizeof *values);
      fill(values, 0, count, 2);
      result = values[1];
      free(values);
    }
  }
  printf("%g\n", result);
}
