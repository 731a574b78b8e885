// Gives every work-item its group's sum or maximum, of values of the type REAL. The group's size is
// a power of two.
REAL combine(REAL value, bool is_sum, local REAL *shared) {
  const int lane = get_local_id(0);
  shared[lane] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int width = get_local_size(0) / 2; width > 0; width /= 2) {
    if (lane < width) {
      const REAL other = shared[lane + width];
      shared[lane] = value = is_sum ? value + other : fmax(value, other);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  value = shared[0];
  barrier(CLK_LOCAL_MEM_FENCE);
  return value;
}
