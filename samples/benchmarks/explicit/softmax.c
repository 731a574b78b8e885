#include "explicit.h"

#include <math.h>
#include <stdbool.h>

enum { HELD = 16, LARGEST_GROUP = 1024 };

// Every work-item gets the group's maximum or sum.
static float combine(float value, bool is_sum) {
  TORNADO_LOCAL float shared[LARGEST_GROUP];
  const int lane = tornado_local_id(0);
  shared[lane] = value;
  tornado_barrier();
  for (int width = tornado_local_size(0) / 2; width > 0; width /= 2) {
    if (lane < width) {
      const float other = shared[lane + width];
      shared[lane] = value = is_sum ? value + other : fmaxf(value, other);
    }
    tornado_barrier();
  }
  value = shared[0];
  tornado_barrier();
  return value;
}

#pragma tornado kernel
static void softmax_row(int n, const float *in, float *out) {
  const int first = tornado_group_id(0) * n;
  const int lane = tornado_local_id(0), lanes = tornado_local_size(0);
  float held[HELD], largest = -INFINITY, sum = 0;
#pragma GCC unroll 16
  for (int e = 0; e < HELD; e++) {
    held[e] = e * lanes + lane < n ? in[first + e * lanes + lane] : -INFINITY;
    largest = fmaxf(largest, held[e]);
  }
  largest = combine(largest, false);
#pragma GCC unroll 16
  for (int e = 0; e < HELD; e++)
    sum += held[e] = expf(held[e] - largest);
  const float scale = 1 / combine(sum, true);
#pragma GCC unroll 16
  for (int e = 0; e < HELD; e++)
    if (e * lanes + lane < n)
      out[first + e * lanes + lane] = held[e] * scale;
}

static void launch(int rows, int n, const float *in, float *out) {
  size_t group = 32;
  while (group * HELD < (size_t)n)
    group *= 2;
  TORNADO_LAUNCH(tornado_1d(rows * group), tornado_1d(group),
                 softmax_row(n, in, tornado_out(out, rows * n)));
}

#include "../softmax.c"
