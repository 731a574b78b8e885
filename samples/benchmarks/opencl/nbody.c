#include "by_hand.h"

// As TILE in the kernel.
enum { BODIES_PER_GROUP = 128 };

static void repeat_by_hand(Device *device, Benchmark *benchmark, int n, const double *x,
                           const double *y, const double *z, const double *mass, double *ax,
                           double *ay, double *az) {
  cl_mem dx = UPLOAD(device, x, n), dy = UPLOAD(device, y, n), dz = UPLOAD(device, z, n);
  cl_mem masses = UPLOAD(device, mass, n);
  cl_mem dax = UPLOAD(device, ax, n), day = UPLOAD(device, ay, n), daz = UPLOAD(device, az, n);
  cl_kernel kernel = KERNEL(device, "nbody", ARG(n), ARG(dx), ARG(dy), ARG(dz), ARG(masses),
                            ARG(dax), ARG(day), ARG(daz));
  repeat_kernel(device, benchmark, kernel, (Grid){{n, 1}, {BODIES_PER_GROUP, 1}});
  DOWNLOAD(device, dax, ax, n);
  DOWNLOAD(device, day, ay, n);
  DOWNLOAD(device, daz, az, n);
}

#include "../nbody.c"
