// Crews of work-items share the inner loops of long rows.
// RUN: %{scratch} && gcc -O2 %s -o plain && ./plain > expected
// RUN: tornado-gcc -O2 --tornado-strict %s -o shared
// RUN: export TORNADO_LOG=kernels TORNADO_ZERO_COPY=0
// RUN: TORNADO_SET=scheme=fine %{offloads} ./shared 2> log | diff expected - && FileCheck %s < log
// RUN: %{offloads} ./shared | diff expected -
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 37, COLUMNS = 701, LONGEST = 900 };

static double matrix[ROWS][COLUMNS], vector[COLUMNS], result[COLUMNS];
static int cells[ROWS][COLUMNS];

static void show(const char *name) {
  double sum = 0;
  for (int i = 0; i < COLUMNS; i++)
    sum += result[i] * (i + 1);
  printf("%s %.1f\n", name, sum);
}

// CHECK: loop 'product'{{.*}}-DCREW=256 -DACROSS=0
static double product(int rows, int columns) {
  double squares = 0;
#pragma tornado parallel
  for (int i = 0; i < rows; i++) {
    result[i] = 3;
    for (int j = 0; j < columns; j++)
      result[i] += matrix[i][j] * vector[j];
    squares += result[i] * result[i];
  }
  return squares;
}

// CHECK: loop 'by_columns'{{.*}}-DCREW={{[248]|16}} -DACROSS=1
static void by_columns(int rows, int columns, const double *entries) {
#pragma tornado parallel
  for (int j = 0; j < columns; j++) {
    double sum = 0;
    for (int i = 0; i < rows; i++)
      sum += entries[i * columns + j] * vector[i];
    result[j] = 2 * result[j] + sum;
  }
}

// CHECK: loop 'normalise'{{.*}}-DCREW=256
static void normalise(int rows, int columns) {
#pragma tornado parallel
  for (int i = 0; i < rows; i++) {
    int most = cells[i][0], sum = 0;
    for (int j = 0; j < columns; j++)
      most = cells[i][j] > most ? cells[i][j] : most;
    for (int j = 0; j < columns; j++)
      sum += most - cells[i][j];
    result[i] = sum;
  }
}

// CHECK: loop 'centre'{{.*}}-DCREW=256
static void centre(int rows, int columns) {
#pragma tornado parallel
  for (int i = 0; i < rows; i++) {
    double sum = 0;
    for (int j = 0; j < columns; j++) {
      matrix[i][j] = 2 * cells[i][j];
      sum += matrix[i][j];
    }
    for (int j = 0; j < columns; j++)
      matrix[i][j] -= sum;
  }
}

// CHECK: loop 'sparse'{{.*}}-DCREW=256
static void sparse(int rows, const int *starts, const int *columns, const double *values) {
#pragma tornado parallel
  for (int i = 0; i < rows; i++) {
    double sum = 0;
    for (int k = starts[i]; k < starts[i + 1]; k++)
      sum += values[k] * vector[columns[k]];
    result[i] = sum;
  }
}

// The second loop reads the row backwards, which other members have written, so they meet before it.
// CHECK: loop 'mirror'{{.*}} spread after a meeting
static void mirror(int rows, int columns) {
#pragma tornado parallel
  for (int i = 0; i < rows; i++) {
    double sum = 0;
    for (int j = 0; j < columns; j++)
      matrix[i][j] = j + i;
    for (int j = 0; j < columns; j++)
      sum += matrix[i][columns - 1 - j] * j;
    result[i] = sum;
  }
}

int main(void) {
  int *starts = calloc(ROWS + 1, sizeof *starts), *columns = malloc(ROWS * LONGEST * sizeof *columns);
  double *values = malloc(ROWS * LONGEST * sizeof *values);
  for (int i = 0; i < ROWS; i++) {
    for (int j = 0; j < COLUMNS; j++) {
      matrix[i][j] = (i * 3 + j * 5) % 11 - 4;
      cells[i][j] = (i * 131 + j * 71) % 997 - 1000;
      vector[j] = j % 7;
    }
    starts[i + 1] = starts[i] + i * 211 % LONGEST;
    for (int k = starts[i]; k < starts[i + 1]; k++) {
      columns[k] = k * 13 % COLUMNS;
      values[k] = k % 5;
    }
  }
  printf("squares %.1f\n", product(ROWS, COLUMNS));
  show("product");
  by_columns(COLUMNS, ROWS, &matrix[0][0]);
  show("by columns");
  normalise(ROWS, COLUMNS);
  show("normalised");
  centre(ROWS, COLUMNS);
  printf("centred %.1f %.1f\n", matrix[0][700], matrix[36][255]);
  sparse(ROWS, starts, columns, values);
  show("sparse");
  mirror(ROWS, COLUMNS);
  show("mirrored");
  return 0;
}
