// A table of function pointers that holds sin runs on the device.
#include <stdio.h>
#include <math.h>
static double square(double x) { return x * x; }
double (*table[])(double) = {square, sin};
int main(void) {
  double o[20];
#pragma tornado parallel
  for (int i = 0; i < 20; i++) o[i] = table[i % 2](i);
  for (int i = 0; i < 20; i++) printf("%.6f\n", o[i]);
}
