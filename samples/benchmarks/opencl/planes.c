#include "by_hand.h"

// As ROWS and DEPTH in the kernel.
enum { ROWS_PER_ITEM = 4, PLANES_PER_ITEM = 24 };

static void repeat_by_hand(Device *device, Benchmark *benchmark, int n, const double *weight,
                           const double *in, double *out) {
  const int cells = n * n * n;
  cl_mem weights = UPLOAD(device, weight, 4), input = UPLOAD(device, in, cells),
         output = UPLOAD(device, out, cells);
  const Grid grid = {{n, divide_up(n, ROWS_PER_ITEM) * divide_up(n, PLANES_PER_ITEM)}, {32, 4}};
  repeat_kernel(device, benchmark,
                KERNEL(device, "smooth", ARG(n), ARG(weights), ARG(input), ARG(output)), grid);
  DOWNLOAD(device, output, out, cells);
}

#include "../nests/planes.c"
