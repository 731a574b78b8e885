// A loop that no check could cover is named, once. A bad value ends the program.
//
// RUN: tornado-cc -w %s -o %t
// RUN: env TORNADO_CHECK=' Races, results' %{passes} %t \
// RUN:   | FileCheck --implicit-check-not=tornado -DNAMES=results,races %s
// RUN: env TORNADO_CHECK=all %{passes} %t | FileCheck -DNAMES=results,bounds,races %s
// RUN: env TORNADO_CHECK=bounds TORNADO_DEVICE=host %{passes} %t | FileCheck --check-prefix=HOST %s
// HOST: does not cover loop 'fill' {{.*}} its device is 'host'
// RUN: env TORNADO_CHECK=0 %{passes} %t | FileCheck --check-prefix=OFF --implicit-check-not=tornado %s
// OFF: 99
// RUN: env TORNADO_CHECK=races,bonds %{finds} %t | FileCheck --check-prefix=BAD %s
// BAD: error: TORNADO_CHECK: 'bonds' is not valid; use results, bounds, races or all
#include <stdio.h>

static int cells[100];

static void fill(int count) {
#pragma tornado parallel if (count != 5)
  for (int i = 0; i < count; i++)
    cells[i] = i;
}

int main(void) {
  fill(0);
  // CHECK: tornado: warning: TORNADO_CHECK=[[NAMES]] does not cover loop 'fill'
  // CHECK-SAME: it runs on the host: its 'if' clause is false
  fill(5);
  fill(5);
  fill(100);
  // CHECK: tornado: warning: TORNADO_CHECK=[[NAMES]] does not cover loop 'main'
  // CHECK-SAME: it runs on the host: {{.*}} [tornado-input-output]
#pragma tornado parallel
  for (int i = 99; i < 100; i++)
    printf("%d\n", cells[i]);
}
