#define TILE 64
#define ROWS 4

// A tile turns over in local memory, so that both reads and writes run along rows. Its extra
// column spreads each of its columns over all banks.
kernel void transpose(int n, global const float *restrict in, global float *restrict out) {
  local float tile[TILE][TILE + 1];
  const int x = get_local_id(0), y = get_local_id(1);
  const int left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;
#pragma unroll
  for (int r = 0; r < TILE; r += ROWS)
    tile[y + r][x] = in[min(top + y + r, n - 1) * n + min(left + x, n - 1)];
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
  for (int r = 0; r < TILE; r += ROWS)
    if (left + y + r < n && top + x < n)
      out[(left + y + r) * n + top + x] = tile[x][y + r];
}
