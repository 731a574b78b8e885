#include "by_hand.h"

// As in the kernel.
enum { TILE = 64, ROWS = 4 };

static void repeat_by_hand(Device *device, Benchmark *benchmark, int n, const float *in,
                           float *out) {
  cl_mem input = UPLOAD(device, in, n * n), output = device_scratch(device, sizeof *out * n * n);
  repeat_kernel(device, benchmark, KERNEL(device, "transpose", ARG(n), ARG(input), ARG(output)),
                (Grid){{n, ROWS * divide_up(n, TILE)}, {TILE, ROWS}});
  DOWNLOAD(device, output, out, n * n);
}

#include "../transpose.c"
