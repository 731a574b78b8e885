// The link keeps some functions from kernels: here those whose order of evaluation is the host
// compiler's, and one that needs its threads. A constructor among them costs no other loop its
// kernel, and a static one is not mistaken for another file's function of the same name.
// flags: -fopenmp
// tornado-flags: --tornado-whole-program
// expect: mixed
// fallback: compilers-differ
// min-device-runs: 1
#include "others.h"

#include <cstdio>

extern "C" int helper(int value) { return -value; }

static int out[4096];

int main() {
  Ordered ordered(3);
  Counted counted;
#pragma tornado parallel
  for (int i = 0; i < 4096; i++)
    out[i] = through_helper(i);
#pragma tornado parallel
  for (int i = 0; i < 4096; i++)
    out[i] += plain(i) + helper(i % 3);
  std::printf("%d %d %d %d\n", out[1], out[4095], ordered.value, counted.number);
}
