#include "explicit.h"

enum { TILE = 64, ROWS = 4 };

static int least(int a, int b) { return a < b ? a : b; }

#pragma tornado kernel
static void transpose_tiles(int n, const float *in, float *out) {
  TORNADO_LOCAL float tile[TILE][TILE + 1];
  const int x = tornado_local_id(0), y = tornado_local_id(1);
  const int left = tornado_group_id(0) * TILE, top = tornado_group_id(1) * TILE;
#pragma GCC unroll 16
  for (int r = 0; r < TILE; r += ROWS)
    tile[y + r][x] = in[least(top + y + r, n - 1) * n + least(left + x, n - 1)];
  tornado_barrier();
#pragma GCC unroll 16
  for (int r = 0; r < TILE; r += ROWS)
    if (left + y + r < n && top + x < n)
      out[(left + y + r) * n + top + x] = tile[x][y + r];
}

static void launch(int n, const float *in, float *out) {
  const size_t side = tornado_round_up(n, TILE);
  TORNADO_LAUNCH(tornado_2d(side, side / TILE * ROWS), tornado_2d(TILE, ROWS),
                 transpose_tiles(n, in, tornado_out(out, n * n)));
}

#include "../transpose.c"
