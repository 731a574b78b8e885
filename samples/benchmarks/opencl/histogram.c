#include "by_hand.h"

// A group has a work-item for each bin.
static void repeat_by_hand(Device *device, Benchmark *benchmark, int n, const unsigned char *bytes,
                           int *counts) {
  cl_mem input = UPLOAD(device, bytes, n),
         bins = device_scratch(device, GROUP_SIZE * sizeof *counts);
  cl_kernel clear = KERNEL(device, "clear", ARG(bins));
  cl_kernel count = KERNEL(device, "count", ARG(n), ARG(input), ARG(bins));
  while (next_call(device, benchmark)) {
    device_enqueue(device, clear, groups_of(1, GROUP_SIZE));
    device_enqueue(device, count, groups_of(6 * device->compute_units, GROUP_SIZE));
  }
  DOWNLOAD(device, bins, counts, GROUP_SIZE);
}

#include "../histogram.c"
