#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#ifdef CPU

// A contiguous block for each work-item.
kernel void partial_sums(int n, global const double *a, global const double *b,
                         global double *partial) {
  const int block = (n + get_global_size(0) - 1) / get_global_size(0);
  const int begin = get_global_id(0) * block, end = min(begin + block, n);
  double8 lanes = 0;
  int i = begin;
  for (; i + 8 <= end; i += 8)
    lanes += vload8(0, a + i) * vload8(0, b + i);
  double sum = dot(lanes.lo + lanes.hi, (double4)1);
  for (; i < end; i++)
    sum += a[i] * b[i];
  partial[get_global_id(0)] = sum;
}

kernel void total(int count, global const double *partial, global double *result) {
  double sum = 0;
  for (int i = 0; i < count; i++)
    sum += partial[i];
  *result = sum;
}

#else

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
    even += a[i] * b[i];
    odd += a[i + stride] * b[i + stride];
  }
  if (i < pairs)
    even += a[i] * b[i];
  if (n % 2 && get_global_id(0) == 0)
    even.x += ((global const double *)a)[n - 1] * ((global const double *)b)[n - 1];
  const double sum = group_sum(even.x + even.y + odd.x + odd.y, shared);
  if (get_local_id(0) == 0)
    partial[get_group_id(0)] = sum;
}

#endif
