// Operands that share data only through what another file's function does behind its declaration
// come in the host compiler's order. Two calls that only read it leave the loop on the device.
// tornado-flags: --tornado-whole-program
// expect: any
// min-device-runs: 1
#include "streams.h"
#include <stdio.h>

static int pair(int a, int b) { return a * 100 + b; }
static int raise(int *number) { return *number += 7; }

int main(void) {
  static int out[4][STREAMS];
#pragma tornado parallel
  for (int i = 0; i < STREAMS; i++)
    out[0][i] = pair(advance(i), advance(i));
#pragma tornado parallel
  for (int i = 0; i < STREAMS; i++) {
    int place = i;
    const struct cursor cursor = {&place};
    out[1][i] = pair(step(&cursor), step(&cursor));
  }
#pragma tornado parallel
  for (int i = 0; i < STREAMS; i++) {
    int place = i;
    const struct cursor cursor = {&place};
    out[2][i] = pair(peek(&cursor), raise(&place));
  }
#pragma tornado parallel
  for (int i = 0; i < STREAMS; i++) {
    int place = i;
    const struct cursor cursor = {&place};
    out[3][i] = pair(peek(&cursor), peek(&cursor));
  }
  for (int k = 0; k < 4; k++)
    printf("%d\n", out[k][5]);
}
