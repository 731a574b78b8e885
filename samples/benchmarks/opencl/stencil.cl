#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#ifdef CPU

// A band of whole rows for each work-item.
kernel void stencil(int n, global const double *restrict in, global double *restrict out) {
  const int band = (n + get_global_size(0) - 1) / get_global_size(0);
  const int begin = 1 + get_global_id(0) * band, end = min(begin + band, n - 1);
  for (int i = begin; i < end; i++) {
    global const double *row = in + i * n;
    int j = 1;
    for (; j + 8 < n; j += 8)
      vstore8(0.2 * (vload8(0, row + j) + vload8(0, row + j - 1) + vload8(0, row + j + 1) +
                     vload8(0, row + j - n) + vload8(0, row + j + n)),
              0, out + i * n + j);
    for (; j < n - 1; j++)
      out[i * n + j] = 0.2 * (row[j] + row[j - 1] + row[j + 1] + row[j - n] + row[j + n]);
  }
}

#else

#define ROWS 4

// Each work-item does ROWS cells of a column, which share their loads. Columns are counted from
// the border, so that a group's accesses start on a cache line.
kernel void stencil(int n, global const double *restrict in, global double *restrict out) {
  const int j = get_global_id(0), top = 1 + ROWS * (int)get_global_id(1);
  if (j < 1 || j >= n - 1)
    return;
  if (top + ROWS < n) {
    const int first = top * n + j;
    double column[ROWS + 2];
#pragma unroll
    for (int r = 0; r < ROWS + 2; r++)
      column[r] = in[first + (r - 1) * n];
#pragma unroll
    for (int r = 0; r < ROWS; r++) {
      const int at = first + r * n;
      out[at] = 0.2 * (column[r + 1] + in[at - 1] + in[at + 1] + column[r] + column[r + 2]);
    }
  } else {
    for (int at = top * n + j; at < (n - 1) * n; at += n)
      out[at] = 0.2 * (in[at] + in[at - 1] + in[at + 1] + in[at - n] + in[at + n]);
  }
}

#endif
