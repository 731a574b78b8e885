#include "explicit.h"

enum { GROUP_SIZE = 256 };

// Only the group's first work-item gets the sum.
static double group_sum(double value) {
  TORNADO_LOCAL double shared[GROUP_SIZE];
  const int lane = tornado_local_id(0);
  shared[lane] = value;
  for (int width = GROUP_SIZE / 2; width > 0; width /= 2) {
    tornado_barrier();
    if (lane < width)
      shared[lane] = value += shared[lane + width];
  }
  return value;
}

#pragma tornado kernel
static void multiply_row(int n, const double *a, const double *x, double *y) {
  const double *row = a + tornado_group_id(0) * n;
  double sum = 0;
#pragma GCC unroll 4
  for (int j = tornado_local_id(0); j < n; j += GROUP_SIZE)
    sum += row[j] * x[j];
  sum = group_sum(sum);
  if (tornado_local_id(0) == 0)
    y[tornado_group_id(0)] = sum;
}

static void launch(int n, const double *a, const double *x, double *y) {
  TORNADO_LAUNCH(tornado_1d((size_t)n * GROUP_SIZE), tornado_1d(GROUP_SIZE),
                 multiply_row(n, a, x, tornado_out(y, n)));
}

#include "../matvec.c"
