// The Fourier transform of each row of 512 complex numbers, by Stockham's radix-2 stages between
// two scratch rows. There are SIZE planes of SIZE rows.
#include "../program.h"

#include <math.h>

enum { LENGTH = 512 };

typedef struct {
  double re, im;
} Complex;

static Complex times(Complex a, Complex b) {
  return (Complex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

// Joins pairs of transforms of length `half`.
static void stage(int half, const Complex *roots, const Complex *from, Complex *to) {
  const int pairs = LENGTH / 2 / half;
  for (int pair = 0; pair < pairs; pair++)
    for (int k = 0; k < half; k++) {
      const Complex a = from[pair * half + k];
      const Complex b = times(from[pair * half + k + LENGTH / 2], roots[k * pairs]);
      to[2 * pair * half + k] = (Complex){a.re + b.re, a.im + b.im};
      to[2 * pair * half + half + k] = (Complex){a.re - b.re, a.im - b.im};
    }
}

static void transform(int n, const Complex *roots, const Complex *in, Complex *out) {
#pragma tornado parallel
  for (int plane = 0; plane < n; plane++) {
    Complex ping[LENGTH], pong[LENGTH];
    for (int row = 0; row < n; row++) {
      const int first = (plane * n + row) * LENGTH;
      for (int i = 0; i < LENGTH; i++)
        ping[i] = in[first + i];
      for (int half = 1; half < LENGTH / 2; half *= 4) {
        stage(half, roots, ping, pong);
        stage(2 * half, roots, pong, ping);
      }
      stage(LENGTH / 2, roots, ping, pong);
      for (int i = 0; i < LENGTH; i++)
        out[first + i] = pong[i];
    }
  }
}

int main(int argc, char **argv) {
  Benchmark benchmark = benchmark_start(argc, argv, 256, 1024);
  const int n = benchmark.size, cells = n * n * LENGTH;
  Complex *in = (Complex *)random_doubles(2L * cells, 1, -1, 1);
  Complex *out = (Complex *)unwritten_doubles(2L * cells), *roots = allocate(LENGTH, sizeof *roots);
  const double step = -2 * acos(-1) / LENGTH;
  for (int k = 0; k < LENGTH; k++)
    roots[k] = (Complex){cos(step * k), sin(step * k)};

  REPEAT(&benchmark, transform, n, roots, in, out);

  bool correct = true;
  for (int s = 0; s < SAMPLES; s++) {
    const int at = sample_at(s, cells), k = at % LENGTH;
    Complex sum = {0, 0};
    for (int i = 0; i < LENGTH; i++) {
      const Complex term = times(in[at - k + i], roots[i * k % LENGTH]);
      sum.re += term.re;
      sum.im += term.im;
    }
    correct &= is_close(out[at].re, sum.re) && is_close(out[at].im, sum.im);
  }
  return benchmark_finish(&benchmark, checksum_of((const double *)out, 2L * cells), correct);
}
