// gcc runs -f(&s) + f(&s) from the right, so the loop stays on the host.
// expect: any
// fallback: evaluation-order
#include <stdio.h>
static unsigned next(unsigned *state) { return *state = *state * 5 + 1; }
static int a[4096];
int main(void) {
#pragma tornado parallel
  for (int i = 0; i < 4096; i++) {
    unsigned state = i;
    a[i] = -next(&state) + next(&state);
  }
  printf("%d\n", a[7]);
  return 0;
}
