#include "by_hand.h"

static void repeat_by_hand(Device *device, Benchmark *benchmark, int n, const float *a,
                           const float *b, float *c) {
  cl_mem da = UPLOAD(device, a, n), db = UPLOAD(device, b, n),
         dc = device_scratch(device, sizeof *c * n);
  repeat_kernel(device, benchmark, KERNEL(device, "add", ARG(n), ARG(da), ARG(db), ARG(dc)),
                (Grid){{divide_up(n, 4), 1}, {GROUP_SIZE, 1}});
  DOWNLOAD(device, dc, c, n);
}

#include "../vector-add.c"
