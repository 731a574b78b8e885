// Launches the kernel in product.cl.
#ifndef BENCHMARKS_OPENCL_PRODUCT_H
#define BENCHMARKS_OPENCL_PRODUCT_H

#include "by_hand.h"

static inline cl_kernel product_kernel(Device *device, int n, cl_mem a, cl_mem b, cl_mem c) {
  return KERNEL(device, "multiply", ARG(n), ARG(a), ARG(b), ARG(c));
}

static inline Grid product_grid(int n) {
  const size_t tiles = divide_up(n, 128);
  return (Grid){{tiles * GROUP_SIZE, tiles}, {GROUP_SIZE, 1}};
}

static inline void repeat_product(Device *device, Benchmark *benchmark, int n, size_t element_size,
                                  const void *a, const void *b, void *c) {
  const size_t bytes = element_size * n * n;
  cl_mem da = device_upload(device, a, bytes), db = device_upload(device, b, bytes);
  cl_mem dc = device_scratch(device, bytes);
  repeat_kernel(device, benchmark, product_kernel(device, n, da, db, dc), product_grid(n));
  device_download(device, dc, c, bytes);
}

#endif
