// Reductions across a work-group, of values of the type REAL.
#define GROUP_SIZE 256

// Only the group's first work-item gets the sum.
REAL group_sum(REAL value, local REAL *shared) {
  const int lane = get_local_id(0);
  shared[lane] = value;
  for (int width = GROUP_SIZE / 2; width > 0; width /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane < width)
      shared[lane] = value += shared[lane + width];
  }
  return value;
}

kernel void total(int count, global const REAL *restrict partial, global REAL *restrict result) {
  local REAL shared[GROUP_SIZE];
  REAL sum = 0;
  for (int i = get_local_id(0); i < count; i += GROUP_SIZE)
    sum += partial[i];
  sum = group_sum(sum, shared);
  if (get_local_id(0) == 0)
    *result = sum;
}
