// Roots and quotients of doubles are correctly rounded, hard and extreme operands included.
// expect: device
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { N = 1 << 19 };

static double x[N], y[N], roots[N], quotients[N];

static uint64_t next_bits(void) {
  static uint64_t state = 7;
  state = state * 6364136223846793005u + 1442695040888963407u;
  return state ^ state >> 31;
}

// Mostly near 1, often with a run of equal bits, and now and then with any exponent.
static double next_operand(int i) {
  uint64_t fraction = next_bits() >> 12, run = (1ull << next_bits() % 53) - 1;
  uint64_t exponent = i % 1024 < 8 ? next_bits() % 2047 : 1000 + next_bits() % 50;
  uint64_t bits = exponent << 52 | (i % 3 == 0 ? fraction : i % 3 == 1 ? (fraction >> i % 5 * 12) | run : fraction & ~run);
  double value;
  memcpy(&value, &bits, sizeof value);
  return i % 7 == 0 ? floor(fmod(value, 1e6)) + 1 : value;
}

static uint64_t hash_of(const double *values) {
  uint64_t hash = 0, bits;
  for (int i = 0; i < N; i++) {
    memcpy(&bits, &values[i], sizeof bits);
    hash = hash * 1000003 + bits;
  }
  return hash;
}

int main(void) {
  for (int i = 0; i < N; i++) {
    x[i] = next_operand(i);
    y[i] = i % 11 == 0 ? -next_operand(i + 1) : next_operand(i + 1);
    if (i % 13 == 0)
      y[i] = nextafter(2, 0);
  }
  x[5] = 0;
  y[6] = 0;
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    roots[i] = sqrt(x[i]);
    quotients[i] = x[i] / y[i];
  }
  printf("%016llx %016llx\n", (unsigned long long)hash_of(roots), (unsigned long long)hash_of(quotients));
  return 0;
}
