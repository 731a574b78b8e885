// Groups share local memory, and see each other's writes after a barrier.
// RUN: %{scratch} && tornado-cc -O2 --tornado-strict %s -o program
// RUN: %S/Inputs/everywhere ./program
//
// The guards prove that a tile's subscripts stay inside, so the kernel need not check them.
// RUN: env TORNADO_LOG=kernels ./program 2>&1 | FileCheck %s
// CHECK: kernel 'transpose' {{.*}} as 2x3x1 groups of 4x4x1, {{.*}} -DCHECK_0=0 -DCHECK_1=0
#include <tornado/kernel.h>

#include "../Inputs/expect.h"

enum { GROUP = 16, GROUPS = 5, N = GROUP * GROUPS, TILE = 4, ROWS = 10, COLUMNS = 7 };

static long group_sum(long value) {
  TORNADO_LOCAL long shared[GROUP];
  const int lane = tornado_local_id(0);
  shared[lane] = value;
  for (int width = GROUP / 2; width > 0; width /= 2) {
    tornado_barrier();
    if (lane < width)
      shared[lane] += shared[lane + width];
  }
  tornado_barrier();
  return shared[0];
}

#pragma tornado kernel
static void add_up(long *sums, const int *values, int length) {
  long own = 0;
  for (int at = tornado_local_id(0); at < length; at += GROUP)
    own += values[tornado_group_id(0) + at];
  const long sum = group_sum(own);
  if (tornado_local_id(0) == 0)
    sums[tornado_group_id(0)] = sum;
}

#pragma tornado kernel
static void transpose(short *out, const short *in, int rows, int columns) {
  TORNADO_LOCAL short tile[TILE][TILE + 1];
  const int x = tornado_local_id(0), y = tornado_local_id(1);
  const int left = tornado_group_id(0) * TILE, top = tornado_group_id(1) * TILE;
  if (top + y < rows && left + x < columns)
    tile[y][x] = in[(top + y) * columns + left + x];
  tornado_barrier();
  if (left + y < columns && top + x < rows)
    out[(left + y) * rows + top + x] = tile[x][y];
}

static void wait_for_group(void) { tornado_barrier(); }

// The same test stands on both sides of the barrier, which invites an optimiser to copy it.
#pragma tornado kernel
static void pass_on(int *values, int rounds) {
  const size_t own = tornado_global_id(0);
  const int is_odd = own % 2;
  for (int round = 0; round < rounds; round++) {
    if (is_odd)
      values[own - 1] += values[own];
    wait_for_group();
    if (!is_odd)
      values[own + 1] += values[own];
    wait_for_group();
  }
}

int main(void) {
  int *values = malloc(N * sizeof *values);
  long sums[GROUPS];
  for (int at = 0; at < N; at++)
    values[at] = at;
  TORNADO_LAUNCH(tornado_1d(N), tornado_1d(GROUP), add_up(sums, values, 37));
  for (int group = 0; group < GROUPS; group++)
    EXPECT(sums[group] == group * 37 + 37 * 36 / 2);

  TORNADO_LAUNCH(tornado_1d(N), tornado_1d(GROUP), pass_on(values, 2));
  for (int even = 0; even < N; even += 2)
    EXPECT(values[even] == 2 * even + 3 * (even + 1) &&
           values[even + 1] == 3 * even + 5 * (even + 1));

  static short in[ROWS * COLUMNS], out[ROWS * COLUMNS];
  for (int at = 0; at < ROWS * COLUMNS; at++)
    in[at] = at;
  TORNADO_LAUNCH(tornado_2d(tornado_round_up(COLUMNS, TILE), tornado_round_up(ROWS, TILE)),
                 tornado_2d(TILE, TILE), transpose(out, in, ROWS, COLUMNS));
  for (int at = 0; at < ROWS * COLUMNS; at++)
    EXPECT(out[at] == at % ROWS * COLUMNS + at / ROWS);
  free(values);
  return 0;
}
