// Data in which the order of NaNs and zeros shows, and a way to print that tells all values apart.
#include <math.h>
#include <stdio.h>
#include <string.h>

#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define MIN(a, b) ((a) < (b) ? (a) : (b))

enum { PATTERNS = 12 };

// Element `i` of `n`. Ordinary values are negative, so that zeros are the greatest.
static inline double pattern(int kind, int i, int n) {
  const double plain = -1 - i * 37 % 101;
  switch (kind % PATTERNS) {
  case 1: return i == n / 3 ? NAN : -1 - i;
  case 2: return i == n - 1 ? -NAN : plain;
  case 3: return i % 97 == 5 ? NAN : i < 9 ? 7 : plain;
  case 4: return NAN;
  case 5: return i == 0 ? NAN : plain;
  case 6: return i < 13 ? plain : i == 13 ? -0.0 : 0.0;
  case 7: return i < 14 ? plain : i == 14 ? 0.0 : -0.0;
  case 8: return i == n / 2 ? NAN : i * 7 % 5 < 2 ? -0.0 : i % 3 ? 0.0 : plain;
  case 9: return i == 11 ? INFINITY : i == n - 20 ? NAN : -INFINITY;
  case 10: return i == n - 2 ? NAN : plain;
  case 11: return i == 21 ? INFINITY : i % 2 ? -0.0 : 0.0;
  default: return plain;
  }
}

static inline void show(double x) {
  printf(" %c%g", signbit(x) ? '-' : '+', fabs(x));
}
