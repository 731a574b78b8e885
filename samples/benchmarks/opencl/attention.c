#include "by_hand.h"

// As HEADS and WIDTH in the kernel.
enum { HEADS_PER_SEQUENCE = 32, FLOATS_PER_HEAD = 64 };

static void repeat_by_hand(Device *device, Benchmark *benchmark, int sequences, int n,
                           const float *queries, const float *keys, const float *values,
                           float *mixed) {
  const size_t heads = (size_t)sequences * HEADS_PER_SEQUENCE, outputs = heads * FLOATS_PER_HEAD;
  cl_mem q = UPLOAD(device, queries, outputs), k = UPLOAD(device, keys, outputs * n),
         v = UPLOAD(device, values, outputs * n);
  cl_mem output = device_scratch(device, outputs * sizeof *mixed);
  const Argument scores = {n * sizeof(float), NULL};
  repeat_kernel(device, benchmark,
                KERNEL(device, "attend", ARG(n), ARG(q), ARG(k), ARG(v), ARG(output), scores),
                groups_of(heads, GROUP_SIZE));
  DOWNLOAD(device, output, mixed, outputs);
}

#include "../nests/attention.c"
