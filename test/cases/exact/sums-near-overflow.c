// A sum whose running value stays in range does not overflow, although a lane's share of it would.
// Products in inner loops also overflow and underflow just when they do sequentially.
#include <float.h>
#include <math.h>
#include <stdio.h>

enum { ROWS = 20, COLUMNS = 2048, N = ROWS * COLUMNS };
static double x[N], sums[ROWS], products[ROWS], factors[ROWS][COLUMNS];
static float narrow[N];

static void print(const double *values) {
  for (int i = 0; i < ROWS; i++)
    printf("%g ", values[i]);
  puts("");
}

int main(void) {
  for (int i = 0; i < N; i++) {
    x[i] = ldexp(i % 2 ? -1 : 1, DBL_MAX_EXP - 2);
    narrow[i] = ldexpf(i % 2 ? -1 : 1, FLT_MAX_EXP - 2);
  }
  x[N - 1] /= 2;
  double sum = 0;
  float difference = ldexpf(1, FLT_MAX_EXP - 4);
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    sum += x[i];
    difference -= narrow[i];
  }
  printf("%g %g\n", sum, difference);

  static double counts[N];
  double beside = 0;
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    beside += x[i];
    counts[i] += 1;
  }
  printf("%g %g\n", beside, counts[3]);

  // The rows alternate, rise and then fall, or fall and then rise.
  for (int i = 0; i < ROWS; i++)
    for (int j = 0; j < COLUMNS; j++)
      factors[i][j] = (i % 3 == 0 ? j % 2 : (i % 3 == 1) == (j < COLUMNS / 2)) ? 512 : 1. / 512;
#pragma tornado parallel
  for (int i = 0; i < ROWS; i++) {
    double own = 0, product = 3;
    for (int j = 0; j < COLUMNS; j++) {
      own += x[i * COLUMNS + j];
      product *= factors[i][j];
    }
    sums[i] = own;
    products[i] = product;
  }
  print(sums);
  print(products);

#pragma tornado parallel
  for (int i = 0; i < ROWS; i++) {
    double own = 0;
    for (int j = 0; j < COLUMNS; j++) {
      own += x[i * COLUMNS + j];
      x[i * COLUMNS + j] = 1;
    }
    sums[i] = own;
  }
  print(sums);
  return 0;
}
