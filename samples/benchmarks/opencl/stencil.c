#include "by_hand.h"

// As ROWS in the kernels.
enum { GPU_ROWS_PER_ITEM = 4 };

static void repeat_by_hand(Device *device, Benchmark *benchmark, int n, const double *in,
                           double *out) {
  cl_mem input = UPLOAD(device, in, n * n), output = UPLOAD(device, out, n * n);
  const Grid grid = device->is_cpu ? groups_of(16 * device->compute_units, 1)
                                   : (Grid){{n, divide_up(n, GPU_ROWS_PER_ITEM)}, {GROUP_SIZE, 1}};
  repeat_kernel(device, benchmark, KERNEL(device, "stencil", ARG(n), ARG(input), ARG(output)),
                grid);
  DOWNLOAD(device, output, out, n * n);
}

#include "../stencil.c"
