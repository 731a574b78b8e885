#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define REAL double
#include "combine.cl"

#define HELD 8

// A group holds a channel's slopes in its registers, so each element comes from memory once.
kernel void match(int n, global const double *restrict in, global double *restrict out,
                  local double *shared) {
  const int first = get_group_id(0) * n, lane = get_local_id(0), lanes = get_local_size(0);
  double slope[HELD], energy = 0;
#pragma unroll
  for (int e = 0; e < HELD; e++) {
    const int i = e * lanes + lane;
    slope[e] = (i < n ? in[first + i] : 0) - (i > 0 && i < n ? in[first + i - 1] : 0);
  }
#pragma unroll
  for (int e = 0; e < HELD; e++)
    energy += slope[e] * slope[e];
  const double scale = rsqrt(combine(energy, true, shared));
#pragma unroll
  for (int e = 0; e < HELD; e++)
    if (e * lanes + lane < n)
      out[first + n - 1 - (e * lanes + lane)] = scale * slope[e];
}
