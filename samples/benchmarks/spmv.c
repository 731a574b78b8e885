// A sparse matrix in compressed rows times a vector: the inner bounds and the subscripts are data.
// SIZE is the number of rows.
#include "program.h"

enum { MAX_ROW_LENGTH = 32, BAND_WIDTH = 4096 };

static void spmv(int rows, const int *row_start, const int *column, const double *value,
                 const double *x, double *y) {
  ACC(parallel loop present(row_start [0:1], column [0:1], value [0:1], x [0:1], y [0:1]))
  TARGET_FOR()
  OMP_FOR()
#pragma tornado parallel
  for (int row = 0; row < rows; row++) {
    double sum = 0;
    ACC(loop seq)
    for (int k = row_start[row]; k < row_start[row + 1]; k++)
      sum += value[k] * x[column[k]];
    y[row] = sum;
  }
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 1 << 21, 1 << 25);
  const int rows = benchmark.size;
  int *row_start = allocate(rows + 1, sizeof *row_start);
  for (int row = 0; row < rows; row++)
    row_start[row + 1] = row_start[row] + 1 + (int)(scramble(row) >> 16) % MAX_ROW_LENGTH;
  const int entries = row_start[rows];
  int *column = allocate(entries, sizeof *column);
  double *value = random_doubles(entries, 1, 0, 1), *x = random_doubles(rows, 2, 0, 1);
  double *y = unwritten_doubles(rows), *expected = allocate(rows, sizeof *expected);
  for (int row = 0; row < rows; row++)
    for (int k = row_start[row]; k < row_start[row + 1]; k++) {
      column[k] = (row + (int)(scramble(k) >> 16) % BAND_WIDTH) % rows;
      expected[row] += value[k] * x[column[k]];
    }

  DATA_IN(row_start [0:rows + 1], column [0:entries], value [0:entries], x [0:rows])
  DATA_OUT(y [0:rows])
  REPEAT(&benchmark, spmv, rows, row_start, column, value, x, y);

  bool correct = true;
  for (int row = 0; row < rows; row++)
    correct &= is_close(y[row], expected[row]);
  const double checksum = checksum_of(y, rows);
  return benchmark_finish(&benchmark, checksum, correct);
}
