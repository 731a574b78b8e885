#include "by_hand.h"

static void repeat_by_hand(Device *device, Benchmark *benchmark, int n, const double *values,
                           double *result) {
  // A few full waves of groups keep every compute unit busy to the end.
  const int groups = 32 * (int)device->compute_units;
  cl_mem input = UPLOAD(device, values, n);
  cl_mem partial = device_scratch(device, groups * sizeof *result);
  cl_mem sum = device_scratch(device, sizeof *result);
  cl_kernel partial_sums = KERNEL(device, "partial_sums", ARG(n), ARG(input), ARG(partial));
  cl_kernel total = KERNEL(device, "total", ARG(groups), ARG(partial), ARG(sum));
  while (next_call(device, benchmark)) {
    device_enqueue(device, partial_sums, groups_of(groups, GROUP_SIZE));
    device_enqueue(device, total, groups_of(1, GROUP_SIZE));
    DOWNLOAD(device, sum, result, 1);
  }
}

#include "../sum.c"
