#include "by_hand.h"

// As TILE in the kernel.
enum { TILE_SIDE = 128 };

static void repeat_by_hand(Device *device, Benchmark *benchmark, int batch, int length, int inputs,
                           int outputs, const float *error, const float *input, float *weights,
                           float *bias) {
  const int tokens = batch * length;
  cl_mem errors = UPLOAD(device, error, tokens * outputs),
         rows = UPLOAD(device, input, tokens * inputs);
  cl_mem products = device_scratch(device, sizeof *weights * outputs * inputs),
         sums = device_scratch(device, sizeof *bias * outputs);
  const Grid grid = {{divide_up(inputs, TILE_SIDE) * GROUP_SIZE, divide_up(outputs, TILE_SIDE)},
                     {GROUP_SIZE, 1}};
  repeat_kernel(device, benchmark,
                KERNEL(device, "gradients", ARG(tokens), ARG(inputs), ARG(outputs), ARG(errors),
                       ARG(rows), ARG(products), ARG(sums)),
                grid);
  DOWNLOAD(device, products, weights, outputs * inputs);
  DOWNLOAD(device, sums, bias, outputs);
}

#include "../nests/weight-gradients.c"
