#include "by_hand.h"

// As ROWS and WIDTH in the kernel.
enum { ROWS_PER_ITEM = 8, FILTER_WIDTH = 5 };

static void repeat_by_hand(Device *device, Benchmark *benchmark, int n, const float *in,
                           const float *weights, float *out) {
  cl_mem input = UPLOAD(device, in, n * n), output = UPLOAD(device, out, n * n);
  cl_mem filter = UPLOAD(device, weights, FILTER_WIDTH * FILTER_WIDTH);
  repeat_kernel(device, benchmark,
                KERNEL(device, "convolve", ARG(n), ARG(input), ARG(filter), ARG(output)),
                (Grid){{n, divide_up(n, ROWS_PER_ITEM)}, {128, 2}});
  DOWNLOAD(device, output, out, n * n);
}

#include "../convolution.c"
