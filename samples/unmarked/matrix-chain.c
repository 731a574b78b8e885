/* Computes (A B) (C D) with three plain triple loops, and checks it by multiplying a vector with
 * the result and with the four factors.
 *
 *   tornado-cc -O3 --tornado-auto matrix-chain.c -o matrix-chain -lm
 *   ./matrix-chain [SIZE [ROUNDS]]
 *
 * It prints the time of the last round, so a second one leaves out the start of a device.
 */
#include "stopwatch.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void multiply(int n, const double *a, const double *b, double *c) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++) {
      double sum = 0;
      for (int k = 0; k < n; k++)
        sum += a[i * n + k] * b[k * n + j];
      c[i * n + j] = sum;
    }
}

static void apply(int n, const double *matrix, const double *in, double *out) {
  for (int i = 0; i < n; i++) {
    double sum = 0;
    for (int j = 0; j < n; j++)
      sum += matrix[i * n + j] * in[j];
    out[i] = sum;
  }
}

int main(int argc, char **argv) {
  const long size = argc > 1 ? strtol(argv[1], NULL, 10) : 4000,
             rounds = argc > 2 ? strtol(argv[2], NULL, 10) : 1;
  if (size < 1 || size > 20000 || rounds < 1) {
    fprintf(stderr, "usage: matrix-chain [SIZE [ROUNDS]], with a size from 1 to 20000\n");
    return 2;
  }
  const int n = (int)size;
  const size_t cells = (size_t)n * n;
  double *memory = calloc(7 * cells + 3 * (size_t)n, sizeof *memory);
  if (!memory) {
    fprintf(stderr, "matrix-chain: there is no memory for matrices of size %d\n", n);
    return 2;
  }
  double *a = memory, *b = a + cells, *c = b + cells, *d = c + cells, *ab = d + cells,
         *cd = ab + cells, *product = cd + cells;
  double *x = product + cells, *y = x + n, *expected = y + n;
  unsigned state = 1;
  for (size_t i = 0; i < 4 * cells; i++) {
    state = state * 1664525 + 1013904223;
    memory[i] = (state >> 8) / 16777216.0;
  }

  double seconds = 0;
  for (long round = 0; round < rounds; round++) {
    const double start = seconds_with_data_on_host();
    multiply(n, a, b, ab);
    multiply(n, c, d, cd);
    multiply(n, ab, cd, product);
    seconds = seconds_with_data_on_host() - start;
  }

  for (int i = 0; i < n; i++)
    x[i] = 1 + i % 5;
  apply(n, product, x, expected);
  apply(n, d, x, y);
  apply(n, c, y, x);
  apply(n, b, x, y);
  apply(n, a, y, x);
  int wrong = 0;
  for (int i = 0; i < n; i++)
    wrong += !(fabs(x[i] - expected[i]) <= 1e-10 * x[i]);
  printf("three products of size %d: the result is %s\ntime: %.3f s\n", n,
         wrong ? "WRONG" : "right", seconds);
  free(memory);
  return wrong != 0;
}
