#include "by_hand.h"

// As ROWS in the kernel.
enum { ROWS_PER_ITEM = 4 };

static void repeat_by_hand(Device *device, Benchmark *benchmark, int n, const double *in,
                           double *out) {
  cl_mem input = UPLOAD(device, in, n * n), output = device_scratch(device, sizeof *out * n * n);
  repeat_kernel(device, benchmark, KERNEL(device, "diffuse", ARG(n), ARG(input), ARG(output)),
                (Grid){{n, divide_up(n, ROWS_PER_ITEM)}, {GROUP_SIZE, 1}});
  DOWNLOAD(device, output, out, n * n);
}

#include "../nests/blocks.c"
