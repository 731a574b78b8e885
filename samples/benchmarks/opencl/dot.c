#include "by_hand.h"

static void repeat_by_hand(Device *device, Benchmark *benchmark, int n, const double *a,
                           const double *b, double *result) {
  // A few full waves of groups keep every compute unit busy to the end.
  const int groups = 32 * (int)device->compute_units;
  const size_t group_size = device->is_cpu ? 1 : GROUP_SIZE;
  cl_mem da = UPLOAD(device, a, n), db = UPLOAD(device, b, n);
  cl_mem partial = device_scratch(device, groups * sizeof *result);
  cl_mem sum = device_scratch(device, sizeof *result);
  cl_kernel partial_sums = KERNEL(device, "partial_sums", ARG(n), ARG(da), ARG(db), ARG(partial));
  cl_kernel total = KERNEL(device, "total", ARG(groups), ARG(partial), ARG(sum));
  while (next_call(device, benchmark)) {
    device_enqueue(device, partial_sums, groups_of(groups, group_size));
    device_enqueue(device, total, groups_of(1, group_size));
    DOWNLOAD(device, sum, result, 1);
  }
}

#include "../dot.c"
