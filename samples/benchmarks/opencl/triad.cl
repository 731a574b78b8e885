#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#ifdef CPU

// A contiguous block for each work-item.
kernel void triad(int n, double scale, global double *restrict a, global const double *restrict b,
                  global const double *restrict c) {
  const int block = (n + get_global_size(0) - 1) / get_global_size(0);
  const int begin = get_global_id(0) * block, end = min(begin + block, n);
  int i = begin;
  for (; i + 8 <= end; i += 8)
    vstore8(vload8(0, b + i) + scale * vload8(0, c + i), 0, a + i);
  for (; i < end; i++)
    a[i] = b[i] + scale * c[i];
}

#else

// Sixteen bytes for each work-item, which is the widest load that a lane has.
kernel void triad(int n, double scale, global double2 *restrict a, global const double2 *restrict b,
                  global const double2 *restrict c) {
  const int pair = get_global_id(0);
  if (2 * pair + 1 < n)
    a[pair] = b[pair] + scale * c[pair];
  else if (2 * pair < n)
    ((global double *)a)[n - 1] =
        ((global const double *)b)[n - 1] + scale * ((global const double *)c)[n - 1];
}

#endif
