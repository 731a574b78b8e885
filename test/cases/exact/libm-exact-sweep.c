// Powers, roots and logarithms whose results can be represented are exact, in both precisions.
// oclgrind: no
#define _GNU_SOURCE
#include <math.h>
#include <stdbool.h>
#include <stdio.h>

enum { N = 40000, FUNCTIONS = 10 };
static const char *const names[] = {"pow",  "exp2",  "exp10",  "log2", "log10",
                                    "cbrt", "hypot", "tgamma", "log",  "random pow"};
// For each function: the arguments, and the true result. That is NaN where it does not matter.
static long double x[FUNCTIONS][N], y[FUNCTIONS][N], exact[FUNCTIONS][N];

static long double power(long double base, int exponent) {
  long double result = 1;
  while (exponent--)
    result *= base;
  return result;
}

static void set(int function, int i, long double a, long double b, long double result) {
  x[function][i] = a, y[function][i] = b, exact[function][i] = result;
}

static void make_cases(void) {
  for (int i = 0; i < N; i++) {
    const int root = 1 << i % 3, exponent = i / 3 % 23;
    const long double base = ldexpl(i % 5 ? 1 + i / 69 : 1 + i * 37L % 9001, i % 7 ? 0 : -5) *
                             (root == 1 && i % 2 ? -1 : 1);
    set(0, i, power(base, root), (long double)exponent / root, power(base, exponent));
    const int two = i % 2098 - 1074;
    set(1, i, two, 0, ldexpl(1, two));
    set(2, i, i % 23, 0, power(10, i % 23));
    set(3, i, ldexpl(1, two), 0, two);
    set(4, i, power(10, i % 23), 0, i % 23);
    const long double side = ldexpl(i % 2 ? i : -(i % 250), i % 9 - 4);
    set(5, i, power(side, 3), 0, side);
    const long double m = 1 + i % 200 * (i % 3 ? 1 : 4099), n = i / 200;
    set(6, i, m * m - n * n, 2 * m * n, m * m + n * n);
    set(7, i, 1 + i % 23, 0, i % 23 ? exact[7][i - 1] * (i % 23) : 1);
    const long double whole = power(2 + i % 15, i / 15 % 60);
    set(8, i, whole, 0, logl(whole));
    set(9, i, (float)(0.01 + i * 1e-3), (float)(i % 41 * 0.25 - 5), NAN);
  }
}

// A case counts if the C library has the exact result, or the correctly rounded logarithm. Other
// results must stay close to the library's.
#define SWEEP(type, f, tolerance)                                                                  \
  static void sweep_##type(void) {                                                                 \
    static type a[FUNCTIONS][N], b[FUNCTIONS][N], r[FUNCTIONS][N], host[FUNCTIONS][N];             \
    for (int k = 0; k < FUNCTIONS; k++)                                                            \
      for (int i = 0; i < N; i++)                                                                  \
        a[k][i] = x[k][i], b[k][i] = y[k][i];                                                      \
    _Pragma("tornado parallel") for (int i = 0; i < N; i++) CALL_ALL(r, f);                        \
    for (int i = 0; i < N; i++)                                                                    \
      CALL_ALL(host, f);                                                                           \
    for (int k = 0; k < FUNCTIONS; k++) {                                                          \
      int counted = 0, wrong = 0, far = 0;                                                         \
      for (int i = 0; i < N; i++) {                                                                \
        const bool counts = a[k][i] == x[k][i] && b[k][i] == y[k][i] &&                            \
                            host[k][i] == (k == 8 ? (type)exact[k][i] : exact[k][i]);              \
        counted += counts;                                                                         \
        wrong += counts && r[k][i] != host[k][i];                                                  \
        far += r[k][i] != host[k][i] && !(fabs(r[k][i] / host[k][i] - 1) < tolerance);             \
      }                                                                                            \
      printf("%s %s: %d wrong, %d far, exact: %d\n", #type, names[k], wrong, far, counted > 0);    \
    }                                                                                              \
  }

#define CALL_ALL(r, f)                                                                             \
  r[0][i] = pow##f(a[0][i], b[0][i]), r[1][i] = exp2##f(a[1][i]), r[2][i] = exp10##f(a[2][i]),     \
  r[3][i] = log2##f(a[3][i]), r[4][i] = log10##f(a[4][i]), r[5][i] = cbrt##f(a[5][i]),             \
  r[6][i] = hypot##f(a[6][i], b[6][i]), r[7][i] = tgamma##f(a[7][i]), r[8][i] = log##f(a[8][i]),   \
  r[9][i] = pow##f(a[9][i], b[9][i])

SWEEP(double, , 1e-14)
SWEEP(float, f, 1e-5)

int main(void) {
  make_cases();
  sweep_double();
  sweep_float();
  return 0;
}
