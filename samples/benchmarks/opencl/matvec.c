#include "by_hand.h"

static void repeat_by_hand(Device *device, Benchmark *benchmark, int n, const double *a,
                           const double *x, double *y) {
  cl_mem da = UPLOAD(device, a, n * n), dx = UPLOAD(device, x, n),
         dy = device_scratch(device, sizeof *y * n);
  repeat_kernel(device, benchmark, KERNEL(device, "matvec", ARG(n), ARG(da), ARG(dx), ARG(dy)),
                groups_of(n, GROUP_SIZE));
  DOWNLOAD(device, dy, y, n);
}

#include "../matvec.c"
