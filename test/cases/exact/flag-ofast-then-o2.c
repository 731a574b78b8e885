// Only the last -O counts, so the kernel keeps NaN under -Ofast -O2.
// flags: -Ofast -O2
#include <math.h>
#include <stdio.h>
static double x[10000];
int main(void) {
  int missing = 0;
  for (int i = 0; i < 10000; i++) x[i] = i % 10 ? i : NAN;
#pragma tornado parallel
  for (int i = 0; i < 10000; i++) missing += x[i] != x[i];
  printf("%d\n", missing);
}
