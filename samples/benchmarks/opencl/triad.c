#include "by_hand.h"

static void repeat_by_hand(Device *device, Benchmark *benchmark, int n, double scale, double *a,
                           const double *b, const double *c) {
  cl_mem da = device_scratch(device, sizeof *a * n), db = UPLOAD(device, b, n),
         dc = UPLOAD(device, c, n);
  const Grid grid = device->is_cpu ? groups_of(16 * device->compute_units, 1)
                                   : (Grid){{divide_up(n, 2), 1}, {GROUP_SIZE, 1}};
  repeat_kernel(device, benchmark,
                KERNEL(device, "triad", ARG(n), ARG(scale), ARG(da), ARG(db), ARG(dc)), grid);
  DOWNLOAD(device, da, a, n);
}

#include "../triad.c"
