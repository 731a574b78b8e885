#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void band_sums(int n, int band, global const double *restrict a,
                      global const double *restrict x, global double *restrict partial) {
  const int j = get_global_id(0), top = get_global_id(1) * band, bottom = min(top + band, n);
  if (j >= n)
    return;
  double sum = 0;
#pragma unroll 8
  for (int i = top; i < bottom; i++)
    sum += a[i * n + j] * x[i];
  partial[get_global_id(1) * n + j] = sum;
}

kernel void totals(int n, int bands, global const double *restrict partial,
                   global double *restrict y) {
  const int j = get_global_id(0);
  if (j >= n)
    return;
  double sum = 0;
#pragma unroll 16
  for (int b = 0; b < bands; b++)
    sum += partial[b * n + j];
  y[j] = sum;
}
