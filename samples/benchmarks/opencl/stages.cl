#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define REAL double
#include "combine.cl"

#define GROUP_SIZE 256
#define SEARCHED 16
#define UPDATED 4

// The greatest speed in each part of each field.
kernel void search(int n, global const double *restrict in, global double *restrict speeds) {
  local double shared[GROUP_SIZE];
  const int field = get_group_id(1), part = get_group_id(0);
  const int first = part * GROUP_SIZE * SEARCHED + get_local_id(0);
  double fastest = 0;
#pragma unroll
  for (int e = 0; e < SEARCHED; e++)
    fastest = fmax(fastest, in[field * n + min(first + e * GROUP_SIZE, n - 1)]);
  fastest = combine(fastest, false, shared);
  if (get_local_id(0) == 0)
    speeds[field * get_num_groups(0) + part] = fastest;
}

kernel void choose_step(int parts, global const double *restrict speeds,
                        global double *restrict steps) {
  local double shared[GROUP_SIZE];
  const int field = get_group_id(0);
  double fastest = 0;
  for (int part = get_local_id(0); part < parts; part += GROUP_SIZE)
    fastest = fmax(fastest, speeds[field * parts + part]);
  fastest = combine(fastest, false, shared);
  if (get_local_id(0) == 0)
    steps[field] = 0.9 / fastest;
}

// A flux costs less to compute than to store, so there is no temporary.
kernel void update(int n, global const double *restrict steps, global const double *restrict in,
                   global double *restrict out) {
  const int field = get_group_id(1);
  const int first = get_group_id(0) * GROUP_SIZE * UPDATED + get_local_id(0);
  const double step = steps[field];
  double next[UPDATED];
#pragma unroll
  for (int e = 0; e < UPDATED; e++) {
    const int i = min(first + e * GROUP_SIZE, n - 1);
    const double u = in[field * n + i], upwind = in[field * n + max(i - 1, 0)];
    next[e] = u - step * (0.5 * u * u - 0.5 * upwind * upwind);
  }
#pragma unroll
  for (int e = 0; e < UPDATED; e++)
    if (first + e * GROUP_SIZE < n)
      out[field * n + first + e * GROUP_SIZE] = next[e];
}
