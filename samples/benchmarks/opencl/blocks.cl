#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define ROWS 4

// A GPU has no use for the blocks. A work-item does ROWS cells of a column, which share their
// loads, and it makes all loads before any store.
kernel void diffuse(int n, global const double *restrict in, global double *restrict out) {
  const int j = get_global_id(0), top = ROWS * get_global_id(1);
  if (j >= n)
    return;
  const int west = max(j - 1, 0), east = min(j + 1, n - 1);
  double column[ROWS + 2], beside[ROWS];
#pragma unroll
  for (int r = 0; r < ROWS + 2; r++)
    column[r] = in[clamp(top + r - 1, 0, n - 1) * n + j];
#pragma unroll
  for (int r = 0; r < ROWS; r++) {
    const int row = min(top + r, n - 1) * n;
    beside[r] = in[row + west] + in[row + east];
  }
#pragma unroll
  for (int r = 0; r < ROWS; r++)
    if (top + r < n)
      out[(top + r) * n + j] =
          0.5 * column[r + 1] + 0.125 * (column[r] + column[r + 2] + beside[r]);
}
