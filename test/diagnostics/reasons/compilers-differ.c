// RUN: %{refused} gcc %s | FileCheck %s
// RUN: %{accepted} gcc -DCURED %s
#include "../Inputs/check.h"

#if __has_builtin(__builtin_elementwise_abs) && !defined CURED
typedef float real;
#else
typedef double real;
#endif

int main(void) {
  int out[N];
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    out[i] = (int)((real)16777216 + i) % 7;
  print_checksum(out, N);
}
// CHECK: compilers-differ.c:[[#@LINE-12]]: warning: loop 'main' stays on the host:
// CHECK-SAME: Clang, which makes the kernel, sees other code than the host compiler for 'real' [tornado-compilers-differ]
// CHECK: compilers-differ.c:[[#@LINE-7]]:{{[0-9]+}}: note: to offload this loop,
// CHECK-SAME: keep code that depends on the compiler out of what the loop uses
// CHECK: -- run
// CHECK-NEXT: -- run with a device required
// CHECK-NEXT: tornado: error: {{.*}} [tornado-compilers-differ]
