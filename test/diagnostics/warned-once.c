// A reason that shows at launch is printed once for each loop, or each time on request. It does not
// keep the loop's other runs off the device.
//
// RUN: tornado gcc --tornado-strict %s -o %t && gcc %s -o %t.plain && %t.plain > %t.expected
// RUN: env TORNADO_PROFILE=%t.json %t 2> %t.err | diff %t.expected -
// RUN: grep -F '[tornado-overlap]' %t.err | count 1
// RUN: %{totals} %t.json device_runs=3 host_runs=3
// RUN: env TORNADO_LOG=fallback %t 2>&1 | grep -F '[tornado-overlap]' | count 3
#include "Inputs/check.h"

static void step(int *to, const int *from) {
#pragma tornado parallel
  for (int i = 0; i < N / 2; i++)
    to[i] = (3 * from[i] + 1) % 1000;
}

int main(void) {
  int block[N] = {1};
  for (int round = 0; round < 3; round++) {
    step(block + 1, block);
    step(block + N / 2, block);
  }
  print_checksum(block, N);
}
