// Parts that make math functions exact where the C library's are, each for `float` or `double`. A
// function's part has a test of its arguments and of the device's result `r`, which random arguments
// seldom pass, and a refinement of `r`, which is right for any that do.
//@ digits
// The bits of a significand that follow its first `count`.
INLINE ${word} tail_bits${t}(int count) { return ((${word})1 << (${digits} - count)) - 1; }
INLINE bool is_short${t}(${type} x, int count) { return !(as_${word}(x) & tail_bits${t}(count)); }
// OpenCL allows an error of at most 16 ulps.
INLINE bool is_nearly_short${t}(${type} x, int count) { return ((as_${word}(x) + 16) & tail_bits${t}(count)) <= 32; }
INLINE bool is_whole${t}(${type} x) { return x == rint(x); }
INLINE bool is_regular${t}(${type} x) { return isfinite(x) && x != 0; }

//@ exact
INLINE ${type} exact_${function}${t}(${type} x${parameter}) {
  ${type} r = ${function}(x${argument});
  return may_be_exact_${function}${t}(x${argument}, r) ? refine_${function}${t}(x${argument}, r) : r;
}

//@ negated
// NVIDIA's own negation does not turn the sign of a NaN.
INLINE ${type} ${name}(${type} x) { return as_${type}(as_${word}(x) ^ as_${word}((${type})-0.0f)); }

//@ sine and cosine
// A GPU reduces the angle only once for both. A processor's driver has better code for each alone.
#if COARSE
#define SINE_AND_COSINE(sine, cosine, angle) sine = sin(angle), cosine = cos(angle)
#else
#define SINE_AND_COSINE(sine, cosine, angle) sine = sincos(angle, &cosine)
#endif

//@ quick roots and quotients
// The driver's own have a branch each for extreme operands. These refine the hardware's estimates by
// Newton's method, and round correctly.
INLINE bool is_moderate(double x) { return (uint)(as_ulong(x) >> 32) - 0x21000000 < 0x3e000000; }
INLINE bool is_moderate_size(double x) { return is_moderate(fabs(x)); }
INLINE bool are_moderate(double x, double y) { return is_moderate_size(x) & is_moderate_size(y); }
#if NVIDIA
INLINE double near_inverse_root(double x) {
  double inverse;
  asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(inverse) : "d"(x));
  double error = fma(-x, inverse * inverse, 1.0);
  return fma(fma(error, 0.375, 0.5), inverse * error, inverse);
}

INLINE double quick_root(double x) {
  double inverse = near_inverse_root(x), root = x * inverse;
  // Halving by the exponent spares the unit for doubles a step.
  return fma(fma(-root, root, x), as_double(as_long(inverse) - (1L << 52)), root);
}

INLINE double nearer_inverse(double x, double inverse) { return fma(inverse, fma(-x, inverse, 1.0), inverse); }

// Newton's steps stop just short of the inverse of a number whose bits are all ones.
INLINE double quick_inverse_root(double x) {
  double root = quick_root(x), inverse = nearer_inverse(root, nearer_inverse(root, near_inverse_root(x)));
  return as_double(as_long(inverse) | (as_long(root) << 12 == -1L << 12));
}

INLINE double quick_inverse(double x) {
  double inverse;
  asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(inverse) : "d"(x));
  // They do so only from a power of two.
  inverse = as_double(as_long(inverse) | 1);
  double error = fma(-x, inverse, 1.0);
  return nearer_inverse(x, fma(inverse, fma(error, error, error), inverse));
}

INLINE double quick_quotient(double x, double y) {
  double inverse = quick_inverse(y), quotient = x * inverse;
  return fma(inverse, fma(-y, quotient, x), quotient);
}
#else
#define quick_root(x) sqrt(x)
#define quick_inverse_root(x) (1 / sqrt(x))
#define quick_inverse(x) (1 / (x))
#define quick_quotient(x, y) ((x) / (y))
#endif

//@ quick sines
// These take whole quarter turns off the angle, and sum Taylor's series. They are within two ulps.
INLINE bool is_moderate_angle(double x) { return (fabs(x) > 0x1p-30) & (fabs(x) < 0x1p16); }

INLINE double turned_sine(double x, int more_quarters) {
  double shifted = fma(x, M_2_PI, 0x1.8p52), quarters = shifted - 0x1.8p52;
  double rest = fma(quarters, 0x1.f1976b7ed8fbcp-110, fma(quarters, -0x1.1a62633145c07p-54, fma(quarters, -M_PI_2, x)));
  double square = rest * rest, odd = 1 / 355687428096000.0, even = 1 / 20922789888000.0;
#define TAKE_TERMS(factorial, power) odd = fma(odd, square, 1 / (factorial * (power + 1))), even = fma(even, square, 1 / factorial)
  TAKE_TERMS(-87178291200.0, 14), TAKE_TERMS(479001600.0, 12), TAKE_TERMS(-3628800.0, 10), TAKE_TERMS(40320.0, 8);
  TAKE_TERMS(-720.0, 6), TAKE_TERMS(24.0, 4), TAKE_TERMS(-2.0, 2);
  int quarter = (int)as_long(shifted) + more_quarters;
  double value = quarter & 1 ? fma(even, square, 1.0) : fma(odd * square, rest, rest);
  return quarter & 2 ? -value : value;
}
#define quick_sine(x) turned_sine(x, 0)
#define quick_cosine(x) turned_sine(x, 1)

//@ pairs
// A pair stands for the sum of its parts, and has twice the digits. The first is that sum rounded.
INLINE ${type}2 pair${t}(${type} a, ${type} b) {
  ${type} sum = a + b, taken = sum - a;
  return (${type}2)(sum, (a - (sum - taken)) + (b - taken));
}

INLINE ${type}2 pair_sum${t}(${type}2 a, ${type}2 b) {
  ${type}2 sum = pair${t}(a.x, b.x);
  return pair${t}(sum.x, sum.y + (a.y + b.y));
}

INLINE ${type}2 pair_product${t}(${type}2 a, ${type}2 b) {
  // A compiler could fuse a plain product with a later sum.
  ${type} product = fma(a.x, b.x, (${type})0);
  return pair${t}(product, fma(a.x, b.x, -product) + (a.x * b.y + a.y * b.x));
}

//@ wide logarithm
// For a positive, finite number. With s = (m - 1) / (m + 1), log m is 2 (s + s^3 / 3 + s^5 / 5 ...).
static __attribute__((noinline)) ${type}2 wide_log${t}(${type} x) {
  int exponent = ilogb(x);
  exponent += ldexp(x, -exponent) > 1.414f;
  ${type} m = ldexp(x, -exponent);
  ${type}2 divisor = pair${t}(m, 1);
  ${type} quotient = (m - 1) / divisor.x;
  ${type}2 s = pair${t}(quotient, (fma(-quotient, divisor.x, m - 1) - quotient * divisor.y) / divisor.x);
  ${type}2 square = pair_product${t}(s, s);
  ${type} rest = 0, third = (${type})1 / 3;
#pragma unroll
  for (int term = ${digits} / 4 + 1; term >= 2; --term)
    rest = (rest + (${type})1 / (2 * term + 1)) * square.x;
  ${type}2 series = pair_sum${t}((${type}2)(third, fma(third, (${type})-3, (${type})1) / 3), (${type}2)(rest, 0));
  series = pair_sum${t}(s, pair_product${t}(pair_product${t}(s, square), series));
  return pair_sum${t}(pair_product${t}((${type}2)((${type})exponent, 0), (${type}2)(${ln2})), series + series);
}

// The logarithm of `x` to the power of `y`, less that of `z`.
INLINE ${type} log_excess${t}(${type} x, ${type} y, ${type} z) {
  return pair_sum${t}(pair_product${t}(wide_log${t}(x), (${type}2)(y, 0)), -wide_log${t}(z)).x;
}

//@ whole logarithm
INLINE bool is_nearly_whole${t}(${type} r) { return fabs(r - rint(r)) < fabs(r) * (8 * ${epsilon}); }
INLINE ${type} refine_logarithm${t}(${type} base, ${type} x, ${type} r) {
  return rint(r) - log_excess${t}(base, rint(r), x) / log(base);
}

//@ refined power
// One step of Newton's method.
INLINE ${type} refine_power${t}(${type} x, ${type} y, ${type} r) {
  if (!is_regular${t}(x) || !is_regular${t}(y) || !is_regular${t}(r))
    return r;
  return fma(r, log_excess${t}(fabs(x), y, fabs(r)), r);
}

//@ pow
// An exact power has a short exponent, and from 1.5 up a short base too. A root whose exponent is
// rounded, such as a third, can still come out short.
INLINE bool may_be_exact_pow${t}(${type} x, ${type} y, ${type} r) {
  bool has_short_base = is_short${t}(x, ${digits} * 2 / 3 + 1);
  return (is_short${t}(y, 12) & (has_short_base | ((y > 0) & (y < 1.5f)))) |
         (has_short_base & is_nearly_short${t}(r, ${digits} / 2));
}
INLINE ${type} refine_pow${t}(${type} x, ${type} y, ${type} r) { return refine_power${t}(x, y, r); }

//@ exp10
INLINE bool may_be_exact_exp10${t}(${type} x, ${type} r) { return is_whole${t}(x); }
INLINE ${type} refine_exp10${t}(${type} x, ${type} r) { return refine_power${t}(10, x, r); }

//@ exp2
INLINE bool may_be_exact_exp2${t}(${type} x, ${type} r) { return is_whole${t}(x); }
INLINE ${type} refine_exp2${t}(${type} x, ${type} r) { return fabs(x) < 9999 ? ldexp((${type})1, (int)x) : r; }

//@ log
// No result but 0 is exact. Yet programs count digits by `log(x) / log(base)`, which gives the C
// library's count only if the logarithm is rounded correctly.
INLINE bool may_be_exact_log${t}(${type} x, ${type} r) { return is_whole${t}(x) | is_short${t}(x, 1); }
INLINE ${type} refine_log${t}(${type} x, ${type} r) { return is_regular${t}(r) ? wide_log${t}(x).x : r; }

//@ log10
INLINE bool may_be_exact_log10${t}(${type} x, ${type} r) { return is_nearly_whole${t}(r); }
INLINE ${type} refine_log10${t}(${type} x, ${type} r) { return refine_logarithm${t}(10, x, r); }

//@ log2
INLINE bool may_be_exact_log2${t}(${type} x, ${type} r) { return is_nearly_whole${t}(r); }
INLINE ${type} refine_log2${t}(${type} x, ${type} r) { return refine_logarithm${t}(2, x, r); }

//@ cbrt
INLINE bool may_be_exact_cbrt${t}(${type} x, ${type} r) { return is_nearly_short${t}(r, ${digits} / 3 + 1); }
INLINE ${type} refine_cbrt${t}(${type} x, ${type} r) {
  ${type} root = as_${type}((as_${word}(r) + 16) & ~tail_bits${t}(${digits} / 3 + 1));
  return root * root * root == x ? root : r;
}

//@ hypot
INLINE bool may_be_exact_hypot${t}(${type} x, ${type} y, ${type} r) {
  return (is_whole${t}(x) | is_short${t}(x, ${digits} / 2)) & (is_whole${t}(y) | is_short${t}(y, ${digits} / 2));
}
INLINE ${type} refine_hypot${t}(${type} x, ${type} y, ${type} r) {
  if (!is_regular${t}(r))
    return r;
  int exponent = ilogb(r);
  ${type}2 a = (${type}2)(ldexp(x, -exponent), 0), b = (${type}2)(ldexp(y, -exponent), 0), c = (${type}2)(ldexp(r, -exponent), 0);
  ${type}2 excess = pair_sum${t}(pair_sum${t}(pair_product${t}(a, a), pair_product${t}(b, b)), pair_product${t}(c, -c));
  return ldexp(c.x + excess.x / (2 * c.x), exponent);
}

//@ tgamma
INLINE bool may_be_exact_tgamma${t}(${type} x, ${type} r) { return is_whole${t}(x); }
INLINE ${type} refine_tgamma${t}(${type} x, ${type} r) {
  if (x < 1 || !isfinite(r))
    return r;
  ${type}2 factorial = (${type}2)(1, 0);
  for (${type} factor = 2; factor < x; factor += 1)
    factorial = pair_product${t}(factorial, (${type}2)(factor, 0));
  return factorial.x;
}

//@ end
