#include "by_hand.h"

// As HELD in the kernel.
enum { HELD_PER_ITEM = 16 };

static void repeat_by_hand(Device *device, Benchmark *benchmark, int rows, int n, const float *in,
                           float *out) {
  size_t group_size = 32;
  while (group_size * HELD_PER_ITEM < (size_t)n)
    group_size *= 2;
  cl_mem input = UPLOAD(device, in, rows * n),
         output = device_scratch(device, sizeof *out * rows * n);
  const Argument shared = {group_size * sizeof(float), NULL};
  repeat_kernel(device, benchmark,
                KERNEL(device, "softmax", ARG(n), ARG(input), ARG(output), shared),
                groups_of(rows, group_size));
  DOWNLOAD(device, output, out, rows * n);
}

#include "../softmax.c"
