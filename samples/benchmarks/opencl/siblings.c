#include "by_hand.h"

// As HELD in the kernel.
enum { HELD_PER_ITEM = 8 };

static void repeat_by_hand(Device *device, Benchmark *benchmark, int channels, int n,
                           const double *in, double *out) {
  size_t group_size = 32;
  while (group_size * HELD_PER_ITEM < (size_t)n)
    group_size *= 2;
  cl_mem input = UPLOAD(device, in, channels * n),
         output = device_scratch(device, sizeof *out * channels * n);
  const Argument shared = {group_size * sizeof(double), NULL};
  repeat_kernel(device, benchmark, KERNEL(device, "match", ARG(n), ARG(input), ARG(output), shared),
                groups_of(channels, group_size));
  DOWNLOAD(device, output, out, channels * n);
}

#include "../nests/siblings.c"
