// A loop that calls lgamma stays on the host if any file of the program reads signgam.
// expect: any
// fallback: synchronisation
#include <math.h>
#include <stdio.h>

int last_sign(void);
static double x[4096];

int main(void) {
#pragma tornado parallel
  for (int i = 0; i < 4096; i++) x[i] = lgamma(-0.5 - i % 4 * 2);
  printf("%.4f %d\n", x[5], last_sign());
}
