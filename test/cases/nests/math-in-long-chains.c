// In a long chain, roots, inverses and quotients are correctly rounded, and sines are within two ulps, hard and extreme operands included.
// flags: -ffp-contract=off
// env: TORNADO_SET=variant=lookahead TORNADO_LOG=kernels
// stderr: variant 'lookahead'
// tolerance: 0
// oclgrind: no
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { CHAINS = 256, LENGTH = 2048, N = CHAINS * LENGTH, EXACT = 4 };

static double x[N], y[N], angle[N], exact[N][EXACT], sines[N], cosines[N];

static uint64_t next_bits(void) {
  static uint64_t state = 7;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return state ^ state >> 31;
}

// Mostly near 1, often with a run of equal bits, and now and then with any exponent.
static double next_operand(int i) {
  uint64_t fraction = next_bits() >> 12, run = (1ull << next_bits() % 53) - 1;
  uint64_t exponent = i % 1024 < 8 ? next_bits() % 2047 : 1000 + next_bits() % 50;
  uint64_t bits = exponent << 52 | (i % 3 == 0 ? fraction : i % 3 == 1 ? fraction | run : fraction & ~run);
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static int is_near(double value, double expected) {
  return fabs(value - expected) <= 2 * (nextafter(fabs(expected), 2) - fabs(expected)) && !signbit(value) == !signbit(expected);
}

int main(void) {
  for (int i = 0; i < N; i++) {
    // A vector that has been normalised before has a length just beside a power of two.
    x[i] = i % 5 ? next_operand(i) : ldexp(1 + (i / 5 % 17 - 8) * 0x1p-53, i % 7);
    y[i] = i % 13 == 0 ? nextafter(2, 0) : i % 11 == 0 ? -next_operand(i + 1) : next_operand(i + 1);
    angle[i] = i % 4 == 0 ? (i / 4 - 40000) * acos(0) : i % 4 == 1 ? (double)(next_bits() >> 11) * 0x1p-50 - 4 : y[i];
  }
  x[6] = y[7] = 0;
  x[8] = INFINITY;
  angle[9] = -0.0;

  double nearest[CHAINS];
#pragma tornado parallel
  for (int chain = 0; chain < CHAINS; chain++) {
    double least = INFINITY;
    for (int i = 0; i < 8; i++) {
      const double distance = sqrt(x[chain * LENGTH + i]) / 3;
      least = distance < least ? distance : least + 1;
    }
    for (int i = chain * LENGTH; i < (chain + 1) * LENGTH; i++) {
      const double a = x[i], b = y[i], c = angle[i];
      const double root = sqrt(fabs(b)), inverse_root = 1 / sqrt(a), inverse = 1 / b, quotient = a / b;
      const double sine = sin(c), cosine = cos(c);
      exact[i][0] = root;
      exact[i][1] = inverse_root;
      exact[i][2] = inverse;
      exact[i][3] = quotient;
      sines[i] = sine;
      cosines[i] = cosine;
      least = 0.5 * least + i;
    }
    nearest[chain] = least;
  }

  uint64_t hashes[EXACT] = {0}, bits;
  int far = 0;
  for (int i = 0; i < N; i++) {
    for (int which = 0; which < EXACT; which++) {
      memcpy(&bits, &exact[i][which], sizeof bits);
      hashes[which] = hashes[which] * 1000003 + bits;
    }
    far += !is_near(sines[i], sin(angle[i])) || !is_near(cosines[i], cos(angle[i]));
  }
  for (int which = 0; which < EXACT; which++)
    printf("%016llx\n", (unsigned long long)hashes[which]);
  printf("%d sines are off, %a\n", far, nearest[CHAINS - 1]);
  return 0;
}
