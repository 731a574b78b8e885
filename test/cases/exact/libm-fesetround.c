// lrint follows the thread's rounding mode, which a kernel cannot.
// expect: any
// stderr: does not round to nearest [tornado-floating-point]
#include <fenv.h>
#include <math.h>
#include <stdio.h>
static double x[1000];
static long r[1000];
int main(int argc, char **argv) {
  for (int i = 0; i < 1000; i++) x[i] = i + 0.75 * argc;
  fesetround(FE_DOWNWARD);
#pragma tornado parallel
  for (int i = 0; i < 1000; i++) r[i] = lrint(x[i]);
  fesetround(FE_TONEAREST);
  printf("%ld\n", r[10]);
}
