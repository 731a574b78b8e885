// Empty assembly that passes a value into its caller's variable counts for the order of operands.
// expect: any
#include <stdio.h>

static long advance(long *state) {
  __asm__("" : "=g"(*state) : "0"(*state * 3 + 1));
  return *state;
}

static long join(long first, long second) { return first * 1000 + second; }

int main(void) {
  static long out[40];
#pragma tornado parallel
  for (int i = 0; i < 40; i++) {
    long state = i;
    out[i] = join(advance(&state), advance(&state));
  }
  printf("%ld %ld\n", out[4], out[5]);
}
