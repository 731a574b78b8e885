// A loop's variables lie elsewhere for each depth of the stack, and one plan serves them all.
//
// RUN: tornado-cc -O0 --tornado-strict %s -o %t
// RUN: env TORNADO_ZERO_COPY=0 TORNADO_PROFILE=%t.json %t | grep -x 55
// RUN: %{totals} %t.json device_runs=10 plans=1
#include <stdio.h>

static int values[10000];

static void add(int *to, int count, int amount) {
#pragma tornado parallel
  for (int i = 0; i < count; i++)
    to[i] += amount;
  if (amount > 1)
    add(to, count, amount - 1);
}

int main(void) {
  add(values, 10000, 10);
  printf("%d\n", values[9999]);
}
