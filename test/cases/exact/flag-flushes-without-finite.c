// -Ofast has the processor flush subnormal values. The loop is offloaded all the same, and keeps NaN
// where a later flag asks for that.
// flags: -Ofast -fno-finite-math-only
#include <math.h>
#include <stdio.h>

static float x[10000];

int main(void) {
  int missing = 0;
  for (int i = 0; i < 10000; i++) x[i] = i % 10 ? i : NAN;
#pragma tornado parallel
  for (int i = 0; i < 10000; i++) missing += x[i] != x[i];
  printf("%d\n", missing);
}
