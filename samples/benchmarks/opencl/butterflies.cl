#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define LENGTH 512
#define HELD 8
#define ITEMS (LENGTH / HELD)
// The gaps keep strided stores out of each other's banks.
#define PADDED(i) ((i) + (i) / HELD)

double2 times(double2 a, double2 b) {
  return (double2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// A group transforms a row. Each work-item runs three stages at a time on eight numbers in its
// registers, so that the row passes through local memory only twice.
kernel __attribute__((reqd_work_group_size(ITEMS, 1, 1))) void
transform(global const double2 *restrict roots, global const double2 *restrict in,
          global double2 *restrict out) {
  local double2 row[PADDED(LENGTH)];
  const uint item = get_local_id(0), first = get_group_id(0) * LENGTH + item;
  double2 held[HELD], joined[HELD];
#pragma unroll
  for (int e = 0; e < HELD; e++)
    held[e] = in[first + e * ITEMS];
#pragma unroll
  for (int pass = 0; pass < 3; pass++) {
    // The length of the transforms that earlier passes have made.
    const uint done = 1 << 3 * pass, k = item % done;
#pragma unroll
    for (int stage = 0; stage < 3; stage++) {
      const int span = 1 << stage, pairs = LENGTH / 2 / (done * span);
#pragma unroll
      for (int e = 0; e < HELD / 2; e++) {
        const double2 turned = times(held[e + HELD / 2], roots[(k + e % span * done) * pairs]);
        joined[2 * e - e % span] = held[e] + turned;
        joined[2 * e - e % span + span] = held[e] - turned;
      }
#pragma unroll
      for (int e = 0; e < HELD; e++)
        held[e] = joined[e];
    }
    if (pass < 2) {
      barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
      for (int e = 0; e < HELD; e++)
        row[PADDED((item - k) * HELD + k + e * done)] = held[e];
      barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
      for (int e = 0; e < HELD; e++)
        held[e] = row[PADDED(item + e * ITEMS)];
    }
  }
#pragma unroll
  for (int e = 0; e < HELD; e++)
    out[first + e * ITEMS] = held[e];
}
