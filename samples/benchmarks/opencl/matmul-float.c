#include "product.h"

static void repeat_by_hand(Device *device, Benchmark *benchmark, int n, const float *a,
                           const float *b, float *c) {
  repeat_product(device, benchmark, n, sizeof *c, a, b, c);
}

#include "../matmul-float.c"
