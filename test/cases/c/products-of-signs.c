// A product of signs is a reduction, however the change of sign is spelled.
#include <stdio.h>

int main(void) {
  int pivots[301];
  for (int i = 0; i < 301; i++) pivots[i] = i * 7 % 11 == 0 ? i + 1 : i;

  int sign = 3;
  double scale = 0.5;
  long by_bin[4] = {1, 2, 3, 4};
  float real_by_bin[4] = {1, 2, 3, 4};
#pragma tornado parallel
  for (int i = 0; i < 298; i++) {
    sign *= pivots[i] != i ? -1 : 1;
    if (pivots[i] % 7 == 0) scale = -scale;
    by_bin[pivots[i] % 4] *= i % 3 ? -1 : 1;
    real_by_bin[pivots[i] % 4] *= -1;
  }
  printf("%d %g\n", sign, scale);
  for (int bin = 0; bin < 4; bin++) printf("%ld %g\n", by_bin[bin], real_by_bin[bin]);
}
