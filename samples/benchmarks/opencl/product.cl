// C = A B for square matrices of REAL, of which REAL4 has four.
//
// A group makes a tile of 128 by 128, with 8 by 8 sums in the registers of each work-item. Slices
// of A and B pass through two buffers in local memory, the next being fetched while one is used.
#define TILE 128
#define DEPTH 8
// A work-item's rows and columns come in runs of 16 bytes, which one load fetches.
#define RUN (16 / (int)sizeof(REAL))
#define PLACE(lane, e) ((e) / RUN * 16 * RUN + (lane) * RUN + (e) % RUN)

// Elements outside the matrix are zero.
REAL4 fetch(int n, global const REAL *matrix, int row, int column) {
  if (row >= n || column >= n)
    return 0;
  global const REAL *first = matrix + row * n + column;
  if (n % 4 == 0)
    return *(global const REAL4 *)first;
  return (REAL4)(first[0], column + 1 < n ? first[1] : 0, column + 2 < n ? first[2] : 0,
                 column + 3 < n ? first[3] : 0);
}

kernel __attribute__((reqd_work_group_size(256, 1, 1))) void
multiply(int n, global const REAL *restrict a, global const REAL *restrict b,
         global REAL *restrict c) {
  local REAL a_slices[2][DEPTH][TILE + 4] __attribute__((aligned(32)));
  local REAL b_slices[2][DEPTH][TILE] __attribute__((aligned(32)));
  const int item = get_local_id(0), x = item % 16, y = item / 16;
  const int top = get_group_id(1) * TILE, left = get_group_id(0) * TILE;
  const int a_row = item / 2, a_k = item % 2 * 4, b_k = item / 32, b_column = item % 32 * 4;
  REAL sums[8][8] = {{0}};
  REAL4 next_a = fetch(n, a, top + a_row, a_k), next_b = fetch(n, b, b_k, left + b_column);
  for (int start = 0, side = 0; start < n; start += DEPTH, side ^= 1) {
    a_slices[side][a_k][a_row] = next_a.x;
    a_slices[side][a_k + 1][a_row] = next_a.y;
    a_slices[side][a_k + 2][a_row] = next_a.z;
    a_slices[side][a_k + 3][a_row] = next_a.w;
    *(local REAL4 *)&b_slices[side][b_k][b_column] = next_b;
    barrier(CLK_LOCAL_MEM_FENCE);
    next_a = fetch(n, a, top + a_row, start + DEPTH + a_k);
    next_b = fetch(n, b, start + DEPTH + b_k, left + b_column);
#pragma unroll
    for (int k = 0; k < DEPTH; k++) {
      REAL from_a[8], from_b[8];
#pragma unroll
      for (int e = 0; e < 8; e++) {
        from_a[e] = a_slices[side][k][PLACE(y, e)];
        from_b[e] = b_slices[side][k][PLACE(x, e)];
      }
#pragma unroll
      for (int i = 0; i < 8; i++)
#pragma unroll
        for (int j = 0; j < 8; j++)
          sums[i][j] += from_a[i] * from_b[j];
    }
  }
#pragma unroll
  for (int i = 0; i < 8; i++)
#pragma unroll
    for (int j = 0; j < 8; j++)
      if (top + PLACE(y, i) < n && left + PLACE(x, j) < n)
        c[(top + PLACE(y, i)) * n + left + PLACE(x, j)] = sums[i][j];
}
