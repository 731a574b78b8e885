#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define SQUARE(x) ((x) * (x))

#ifdef CPU

// A band of whole rows for each work-item.
kernel void sweep(int n, global const double *restrict in, global double *restrict out) {
  const int band = (n + get_global_size(0) - 1) / get_global_size(0);
  const int begin = 1 + get_global_id(0) * band, end = min(begin + band, n - 1);
  for (int i = begin; i < end; i++) {
    global const double *row = in + i * n;
    int j = 1;
    for (; j + 8 < n; j += 8)
      vstore8(0.25 * (vload8(0, row + j - 1) + vload8(0, row + j + 1) +
                     vload8(0, row + j - n) + vload8(0, row + j + n)),
              0, out + i * n + j);
    for (; j < n - 1; j++)
      out[i * n + j] = 0.25 * (row[j - 1] + row[j + 1] + row[j - n] + row[j + n]);
  }
}

// A contiguous block for each work-item.
kernel void partial_sums(int n, global const double *a, global const double *b,
                         global double *partial) {
  const int block = (n + get_global_size(0) - 1) / get_global_size(0);
  const int begin = get_global_id(0) * block, end = min(begin + block, n);
  double8 lanes = 0;
  int i = begin;
  for (; i + 8 <= end; i += 8)
    lanes += SQUARE(vload8(0, a + i) - vload8(0, b + i));
  double sum = dot(lanes.lo + lanes.hi, (double4)1);
  for (; i < end; i++)
    sum += SQUARE(a[i] - b[i]);
  partial[get_global_id(0)] = sum;
}

kernel void total(int count, global const double *partial, global double *result) {
  double sum = 0;
  for (int i = 0; i < count; i++)
    sum += partial[i];
  *result = sum;
}

#else

#define ROWS 4

// Each work-item does ROWS cells of a column, which share their loads. Columns are counted from
// the border, so that a group's accesses start on a cache line.
kernel void sweep(int n, global const double *restrict in, global double *restrict out) {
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
      out[at] = 0.25 * (in[at - 1] + in[at + 1] + column[r] + column[r + 2]);
    }
  } else {
    for (int at = top * n + j; at < (n - 1) * n; at += n)
      out[at] = 0.25 * (in[at - 1] + in[at + 1] + in[at - n] + in[at + n]);
  }
}

#define REAL double
#include "group.cl"

// The grid strides over the vectors with four wide loads in flight for each work-item.
kernel void partial_sums(int n, global const double2 *restrict a, global const double2 *restrict b,
                         global double *restrict partial) {
  local double shared[GROUP_SIZE];
  const int pairs = n / 2, stride = get_global_size(0);
  double2 even = 0, odd = 0;
  int i = get_global_id(0);
  for (; i + stride < pairs; i += 2 * stride) {
    even += SQUARE(a[i] - b[i]);
    odd += SQUARE(a[i + stride] - b[i + stride]);
  }
  if (i < pairs)
    even += SQUARE(a[i] - b[i]);
  if (n % 2 && get_global_id(0) == 0)
    even.x += SQUARE(((global const double *)a)[n - 1] - ((global const double *)b)[n - 1]);
  const double sum = group_sum(even.x + even.y + odd.x + odd.y, shared);
  if (get_local_id(0) == 0)
    partial[get_group_id(0)] = sum;
}

#endif
