#include "by_hand.h"

static void repeat_by_hand(Device *device, Benchmark *benchmark, int rows, const int *row_start,
                           const int *column, const double *value, const double *x, double *y) {
  cl_mem starts = UPLOAD(device, row_start, rows + 1);
  cl_mem columns = UPLOAD(device, column, row_start[rows]),
         values = UPLOAD(device, value, row_start[rows]);
  cl_mem dx = UPLOAD(device, x, rows), dy = device_scratch(device, sizeof *y * rows);
  cl_kernel kernel =
      KERNEL(device, "spmv", ARG(rows), ARG(starts), ARG(columns), ARG(values), ARG(dx), ARG(dy));
  repeat_kernel(device, benchmark, kernel, (Grid){{rows, 1}, {GROUP_SIZE, 1}});
  DOWNLOAD(device, dy, y, rows);
}

#include "../spmv.c"
