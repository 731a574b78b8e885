// A loop that stays on the host reads a whole matrix and changes one row. Only that row has to go to
// the device again.
//
// RUN: %{scratch} && cc -O1 %s -o plain && ./plain > expected
// RUN: tornado-cc -O1 --tornado-strict %s -o program
// RUN: env TORNADO_ZERO_COPY=0 TORNADO_SET=blend.device=host TORNADO_PROFILE=p.json ./program \
// RUN:   | diff expected -
// RUN: %{totals} p.json device_runs=10 host_runs=10 bytes_to_device=43600
#include <stdio.h>

enum { N = 100 };

static int matrix[N][N], sums[N];

int main(void) {
  for (int row = 0; row < N; row++)
    for (int column = 0; column < N; column++)
      matrix[row][column] = (row * 7 + column) % 11;
  for (int step = 0; step < 10; step++) {
#pragma tornado parallel name(blend)
    for (int column = 0; column < N; column++)
      matrix[N / 2][column] += matrix[0][column] + matrix[N - 1][column];
#pragma tornado parallel
    for (int row = 0; row < N; row++) {
      int sum = 0;
      for (int column = 0; column < N; column++)
        sum += matrix[row][column];
      sums[row] = sum;
    }
  }
  printf("%d %d\n", sums[0], sums[N / 2]);
}
