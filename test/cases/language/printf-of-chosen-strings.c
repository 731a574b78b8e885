// printf of %s under a condition stays on the device, with a choice of literals or a table of them.
// min-device-runs: 2
#include <stdio.h>
static const char *const level[] = {"low", "middle", "high"};
int main(void) {
  static int x[400];
#pragma tornado parallel
  for (int i = 0; i < 400; i++) { x[i] += i; if (i % 41 == 0) printf("%d is %s\n", i, i % 2 ? "odd" : "even"); }
#pragma tornado parallel
  for (int i = 0; i < 400; i++) { x[i] += i; if (i % 41 == 0) printf("%s\n", level[i % 3]); }
  printf("%d\n", x[9]);
}
