#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define REAL double
#include "group.cl"

// The grid strides over the vector with four wide loads in flight for each work-item.
kernel void partial_sums(int n, global const double2 *restrict values,
                         global double *restrict partial) {
  local double shared[GROUP_SIZE];
  const int pairs = n / 2, stride = get_global_size(0);
  double2 sums = 0;
  int i = get_global_id(0);
  for (; i + 3 * stride < pairs; i += 4 * stride)
    sums += (values[i] + values[i + stride]) + (values[i + 2 * stride] + values[i + 3 * stride]);
  for (; i < pairs; i += stride)
    sums += values[i];
  if (n % 2 && get_global_id(0) == 0)
    sums.x += ((global const double *)values)[n - 1];
  const double sum = group_sum(sums.x + sums.y, shared);
  if (get_local_id(0) == 0)
    partial[get_group_id(0)] = sum;
}
