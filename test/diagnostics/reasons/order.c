// RUN: tornado gcc --tornado-strict %s -o %t
// RUN: %{offloads} %t | grep -x 1
// RUN: env TORNADO_LOG=fallback %t large 2>&1 | FileCheck %s
#include <stdio.h>

enum { N = 4096 };

int main(int argc, char **argv) {
  static double factors[N];
  for (int i = 0; i < N; i++)
    factors[i] = argc == 1 ? 1 : i % 2 ? 0.125 : 8;
  double product = 1;
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    product *= factors[i];
  printf("%g\n", product);
}
// CHECK: tornado: loop 'main' ({{.*}}order.c:[[#@LINE-5]]) runs on the host:
// CHECK-SAME: with these values, an accumulation depends on its order [tornado-order]
// CHECK: {{^}}1{{$}}
