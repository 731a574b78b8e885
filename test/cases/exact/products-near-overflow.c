// Products overflow and underflow when they do sequentially. The host runs those that might not.
// expect: mixed
// fallback: order, unproved
// min-device-runs: 6
#include <math.h>
#include <stdio.h>

enum { N = 1 << 14, KINDS = 7 };
static double factors[N];

static double factor(int kind, int i) {
  switch (kind) {
  case 0: return 1 + (i % 7 - 3) * 1e-3;
  case 1: return 0.5;
  case 2: return i == 9 ? 0 : 1.001;
  case 3: return i % 2 ? 0x1p-40 : 0x1p40;
  case 4: return i < N / 2 ? 2 : 0.5;
  case 5: return i < N / 2 ? 0.5 : 2;
  default: return i % 2 ? 1 : -1;
  }
}

int main(void) {
  for (int kind = 0; kind < KINDS; kind++) {
    for (int i = 0; i < N; i++)
      factors[i] = factor(kind, i);
    double quotient = 1, product = 1, bins[3] = {1, 2, 3};
#pragma tornado parallel
    for (int i = 0; i < N; i++)
      quotient /= factors[i];
#pragma tornado parallel
    for (int i = 0; i < N; i++)
      bins[i % 3] *= kind == 4 || kind == 5 ? 1 : factors[i];
#pragma tornado parallel
    for (int i = 0; i < N; i++) {
      product *= factors[i];
      factors[i] += 1;
    }
    printf("%g %g %g %g %g\n", quotient, product, bins[0], bins[2], factors[5]);
  }

  double a = 0, b = 0, c = 0, d = 0, e = 0;
  for (int i = 0; i < N; i++)
    factors[i] = i % 2 ? -0x1p1022 : 0x1p1022;
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    a += factors[i], b -= factors[i], c += 1, d += i, e += factors[i] / 2;
  printf("%g %g %g %g %g\n", a, b, c, d, e);
  return 0;
}
