#include "by_hand.h"

// As LENGTH and ITEMS in the kernel.
enum { ROW_BYTES = 512 * sizeof(cl_double2), ITEMS_PER_ROW = 64 };

static void repeat_by_hand(Device *device, Benchmark *benchmark, int n, const void *roots,
                           const void *in, void *out) {
  const size_t rows = (size_t)n * n, bytes = rows * ROW_BYTES;
  cl_mem table = device_upload(device, roots, ROW_BYTES), input = device_upload(device, in, bytes),
         output = device_scratch(device, bytes);
  repeat_kernel(device, benchmark, KERNEL(device, "transform", ARG(table), ARG(input), ARG(output)),
                groups_of(rows, ITEMS_PER_ROW));
  device_download(device, output, out, bytes);
}

#include "../nests/butterflies.c"
