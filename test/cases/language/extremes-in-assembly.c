// A minimum or a maximum in inline assembly runs on a device, and keeps x86's choice among zeros
// and NaNs.
#include <emmintrin.h>
#include <math.h>
#include <stdio.h>

int main(void) {
  static const double values[] = {0.0, -0.0, NAN, 1, -2};
  static double largest[25][2];
  static float least[25][4];
#pragma tornado parallel
  for (int i = 0; i < 25; i++) {
    __m128d a = _mm_set_pd(i, values[i / 5]), b = _mm_set_pd(7, values[i % 5]);
    __m128 c = _mm_set1_ps(values[i / 5]), d = _mm_set1_ps(values[i % 5]);
    __asm__("maxpd %[a], %[b]" : [b] "+x"(b) : [a] "x"(a));
    __asm__("minps %[c], %[d]" : [d] "+x"(d) : [c] "x"(c));
    _mm_storeu_pd(largest[i], b);
    _mm_storeu_ps(least[i], d);
  }
  for (int i = 0; i < 25; i++)
    printf("%g %g %g\n", largest[i][0], largest[i][1], least[i][3]);
}
