// TORNADO_REQUIRE_DEVICE ends the program at the first fallback. An empty loop and a false `if`
// clause are none.
//
// RUN: tornado-cc --tornado-strict %s -o %t
// RUN: env TORNADO_REQUIRE_DEVICE=1 TORNADO_PROFILE=%t.json %t 2>&1 \
// RUN:   | FileCheck --check-prefixes=CHECK,ENDS --implicit-check-not=tornado %s
// RUN: %{totals} %t.json device_runs=1 host_runs=1
// RUN: not env TORNADO_REQUIRE_DEVICE=1 %t overlap 2>&1 | FileCheck --check-prefixes=CHECK,STOPS %s
// RUN: env TORNADO_REQUIRE_DEVICE=0 %t overlap | FileCheck --check-prefixes=CHECK,ENDS %s
// RUN: not env TORNADO_REQUIRE_DEVICE=1 TORNADO_DEVICE=host %t 2>&1 \
// RUN:   | grep "error: .*TORNADO_DEVICE is 'host'"
//
// It also turns off the estimate that keeps so small a loop on the host.
// RUN: env TORNADO_DEVICE=auto TORNADO_PROFILE=%t.json %t | FileCheck --check-prefixes=CHECK,ENDS %s
// RUN: %{totals} %t.json device_runs=0 host_runs=2
// RUN: env TORNADO_DEVICE=auto %{offloads} %t | FileCheck --check-prefixes=CHECK,ENDS %s
#include <stdio.h>

static void increment(int *to, const int *from, int n) {
#pragma tornado parallel if(n != 5)
  for (int i = 0; i < n; i++)
    to[i] = from[i] + 1;
}

int main(int argc, char **argv) {
  int a[101] = {0};
  increment(a, a, 0);
  increment(a, a, 5);
  increment(a, a, 100);
  // CHECK: 2 1 0
  printf("%d %d %d\n", a[4], a[99], a[100]);
  // STOPS-NEXT: tornado: error: loop 'increment' {{.*}} TORNADO_REQUIRE_DEVICE is set
  if (argc > 1)
    increment(a + 1, a, 100);
  // STOPS-NOT: done
  // ENDS-NEXT: done
  puts("done");
}
