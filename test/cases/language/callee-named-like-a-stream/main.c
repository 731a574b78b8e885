// A function of the user's is no output, whatever its name.
// tornado-flags: --tornado-whole-program
#include <stdio.h>

int upstream_flux(int left, int right);
static int level[5001], flux[5000];

int main(void) {
  for (int i = 0; i <= 5000; i++) level[i] = i * 7 % 31;
#pragma tornado parallel
  for (int i = 0; i < 5000; i++) flux[i] = upstream_flux(level[i], level[i + 1]);
  printf("%d %d\n", flux[10], flux[4999]);
}
