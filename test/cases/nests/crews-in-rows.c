// A crew shares the steps along rows that are reached through tables of pointers, whether they lie
// in one block or apart.
// env: TORNADO_SET=variant=sweep TORNADO_LOG=kernels
// stderr: variant 'sweep'
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 300, LONGEST = 40 };

static void multiply(int rows, double **values, int **columns, const int *lengths, const double *x,
                     double *y) {
#pragma tornado parallel
  for (int i = 0; i < rows; i++) {
    double sum = 0;
    for (int j = 0; j < lengths[i]; j++)
      sum += values[i][j] * x[columns[i][j]];
    y[i] = sum;
  }
}

int main(void) {
  double *x = malloc(ROWS * sizeof *x);
  static double *values[ROWS], y[ROWS], block[ROWS * LONGEST];
  static int *columns[ROWS], lengths[ROWS];
  for (int i = 0, used = 0; i < ROWS; used += lengths[i++]) {
    lengths[i] = i * 7 % LONGEST;
    values[i] = block + used;
    columns[i] = malloc((lengths[i] + 1) * sizeof(int));
    for (int j = 0; j < lengths[i]; j++) {
      values[i][j] = (i + j) % 5;
      columns[i][j] = (i * 3 + j * 11) % ROWS;
    }
    x[i] = i % 9;
  }
  multiply(ROWS, values, columns, lengths, x, y);
  for (int i = 0; i < ROWS; i += 13)
    printf("%.1f\n", y[i]);
}
