// Math functions give the C library's results for zeros, infinities, NaN and the ends of the range.
// tolerance: 1e-5
#include <cfloat>
#include <cmath>
#include <cstdio>
#include <limits>

enum { VALUES = 16, N = VALUES * VALUES, REALS = 22, INTEGERS = 6 };

template <class T> static void check() {
  using Limits = std::numeric_limits<T>;
  const T values[VALUES] = {0, -T(0), 1, -1, T(0.5), T(-2.5), 3, 7.75, 8, -27, T(1e19),
                            Limits::max(), Limits::min(), INFINITY, -INFINITY, NAN};
  static T reals[N][REALS];
  static long integers[N][INTEGERS];
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    const T x = values[i / VALUES], y = values[i % VALUES];
    int exponent = 0, quotient = 0;
    T *r = reals[i];
    r[0] = std::pow(x, y), r[1] = std::hypot(x, y), r[2] = std::atan2(x, y);
    r[3] = std::fmod(x, y), r[4] = std::remquo(x, y, &quotient), r[5] = std::fdim(x, y);
    r[6] = std::nextafter(x, y), r[7] = std::fabs(std::fmin(x, y)), r[8] = std::logb(x);
    r[9] = std::frexp(x, &exponent), r[10] = std::modf(x, &r[11]), r[12] = std::log(x);
    r[13] = std::log2(x), r[14] = std::log10(x), r[15] = std::exp2(x), r[16] = std::cbrt(x);
    r[17] = std::tgamma(x), r[18] = std::log1p(x), r[19] = std::round(x), r[20] = std::rint(x);
    r[21] = std::ldexp(x, i % VALUES * 40 - 300);
    long *n = integers[i];
    n[0] = std::ilogb(x), n[1] = std::lrint(x), n[2] = std::llround(x), n[3] = exponent;
    n[4] = quotient % 8, n[5] = std::fpclassify(x);
  }
  for (int i = 0; i < N; i++) {
    for (T real : reals[i])
      std::isnan(real) ? printf("nan ") : printf("%.7e%s ", real, std::signbit(real) ? "-" : "");
    for (long integer : integers[i])
      printf("%ld ", integer);
    puts("");
  }
}

int main() {
  check<double>();
  check<float>();
}
