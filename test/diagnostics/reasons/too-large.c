// RUN: %{refused} gcc %s | FileCheck %s
#include "../Inputs/check.h"

#define LEVEL(name, below) \
  static unsigned name(unsigned x) { return below(x) * 3 + below(x ^ x >> 3) / 5; }
#define FOUR_LEVELS(name, below) \
  LEVEL(name##1, below) LEVEL(name##2, name##1) LEVEL(name##3, name##2) LEVEL(name, name##3)

static unsigned a(unsigned x) { return x * x + 1; }
FOUR_LEVELS(b, a) FOUR_LEVELS(c, b) FOUR_LEVELS(d, c) FOUR_LEVELS(e, d)

int main(void) {
  int out[N];
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    out[i] = e(i) % 1000;
  print_checksum(out, N);
}
// CHECK: too-large.c:[[#@LINE-9]]:{{[0-9]+}}: warning: loop 'main' stays on the host:
// CHECK-SAME: it calls 'e3', which makes it too large once inlined: the limit is 40000 instructions [tornado-too-large]
// CHECK: too-large.c:[[#@LINE-7]]:{{[0-9]+}}: note: to offload this loop,
// CHECK-SAME: split the loop into several
// CHECK: -- run
// CHECK-NEXT: -- run with a device required
// CHECK-NEXT: tornado: error: {{.*}} [tornado-too-large]
