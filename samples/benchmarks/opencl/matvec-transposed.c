#include "by_hand.h"

static void repeat_by_hand(Device *device, Benchmark *benchmark, int n, const double *a,
                           const double *x, double *y) {
  // The columns alone are too few to fill a GPU, so each is cut into bands.
  const int band = 128, bands = (int)divide_up(n, band);
  cl_mem da = UPLOAD(device, a, n * n), dx = UPLOAD(device, x, n),
         dy = device_scratch(device, sizeof *y * n);
  cl_mem partial = device_scratch(device, sizeof *y * n * bands);
  cl_kernel band_sums =
      KERNEL(device, "band_sums", ARG(n), ARG(band), ARG(da), ARG(dx), ARG(partial));
  cl_kernel totals = KERNEL(device, "totals", ARG(n), ARG(bands), ARG(partial), ARG(dy));
  while (next_call(device, benchmark)) {
    device_enqueue(device, band_sums, (Grid){{n, bands}, {GROUP_SIZE, 1}});
    device_enqueue(device, totals, (Grid){{n, 1}, {64, 1}});
  }
  DOWNLOAD(device, dy, y, n);
}

#include "../matvec-transposed.c"
