#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define LINES 64
#define RUN 16

// A work-item solves a line. The group moves runs of its lines through local memory, so that it
// reads and writes whole cache lines, and the scratch of its lines is interleaved.
kernel __attribute__((reqd_work_group_size(LINES, 1, 1))) void
sweep(int n, global const double *restrict diagonal, global const double *restrict right,
      global double2 *restrict scratch, global double *restrict solution) {
  local double diagonals[LINES][RUN + 1], values[LINES][RUN + 1];
  const int item = get_local_id(0), first = get_group_id(0) * LINES, last = n * n - 1;
  const int column = item % RUN;
  global double2 *own = scratch + first * n + item;

  double upper = 0, value = 0;
  for (int start = 0; start < n; start += RUN) {
#pragma unroll
    for (int e = 0; e < RUN; e++) {
      const int line = e * (LINES / RUN) + item / RUN;
      const int at = min(first + line, last) * n + min(start + column, n - 1);
      diagonals[line][column] = diagonal[at];
      values[line][column] = right[at];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int e = 0; e < RUN; e++)
      if (start + e < n) {
        upper = 1 / (diagonals[item][e] - upper);
        value = (values[item][e] + value) * upper;
        own[(start + e) * LINES] = (double2)(upper, value);
      }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  double next = 0;
  for (int start = (n - 1) / RUN * RUN; start >= 0; start -= RUN) {
#pragma unroll
    for (int e = RUN - 1; e >= 0; e--) {
      const double2 saved = start + e < n ? own[(start + e) * LINES] : (double2)0;
      values[item][e] = next = saved.y + saved.x * next;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (int e = 0; e < RUN; e++) {
      const int line = e * (LINES / RUN) + item / RUN;
      if (first + line <= last && start + column < n)
        solution[(first + line) * n + start + column] = values[line][column];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}
