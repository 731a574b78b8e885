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
