#include "product.h"

static void repeat_by_hand(Device *device, Benchmark *benchmark, int n, const double *a,
                           const double *b, const double *c, const double *d, double *ab,
                           double *cd, double *g) {
  const size_t cells = (size_t)n * n;
  cl_mem dab = device_scratch(device, sizeof *ab * cells),
         dcd = device_scratch(device, sizeof *cd * cells);
  cl_mem dg = device_scratch(device, sizeof *g * cells);
  const cl_kernel products[] = {
      product_kernel(device, n, UPLOAD(device, a, cells), UPLOAD(device, b, cells), dab),
      product_kernel(device, n, UPLOAD(device, c, cells), UPLOAD(device, d, cells), dcd),
      product_kernel(device, n, dab, dcd, dg)};
  while (next_call(device, benchmark))
    for (int p = 0; p < 3; p++)
      device_enqueue(device, products[p], product_grid(n));
  DOWNLOAD(device, dg, g, cells);
}

#include "../matmul-chain.c"
