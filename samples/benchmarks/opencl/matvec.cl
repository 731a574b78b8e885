#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define REAL double
#include "group.cl"

// A group shares a row, with four of its loads in flight for each work-item.
kernel void matvec(int n, global const double *restrict a, global const double *restrict x,
                   global double *restrict y) {
  local double shared[GROUP_SIZE];
  global const double *row = a + get_group_id(0) * n;
  double sum = 0;
#pragma unroll 4
  for (int j = get_local_id(0); j < n; j += GROUP_SIZE)
    sum += row[j] * x[j];
  sum = group_sum(sum, shared);
  if (get_local_id(0) == 0)
    y[get_group_id(0)] = sum;
}
