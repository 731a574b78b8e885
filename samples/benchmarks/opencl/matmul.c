#include "product.h"

static void repeat_by_hand(Device *device, Benchmark *benchmark, int n, const double *a,
                           const double *b, double *c) {
  repeat_product(device, benchmark, n, sizeof *c, a, b, c);
}

#include "../matmul.c"
