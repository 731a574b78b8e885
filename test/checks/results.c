// `results` names the first element that differs from the host's, but not for rounding or for what
// the pragma leaves open. A kernel that is built for another argument stands in for a wrong one.
//
// RUN: tornado-cc -O2 -Wall -Wno-comment -Werror %s -o %t -lm
// RUN: export TORNADO_CHECK=results
// RUN: %{passes} %{offloads} %t legal | FileCheck --check-prefix=LEGAL --implicit-check-not=tornado %s
// RUN: env TORNADO_SET='roots.build_options=-DFIXED_VALUES=p.k=2;' %{finds} %t legal \
// RUN:   | FileCheck --check-prefix=ELEMENT %s
// RUN: env TORNADO_SET='total.build_options=-DFIXED_VALUES=p.k=2;' %{finds} %t legal \
// RUN:   | FileCheck --check-prefix=SUM %s
// RUN: %{finds} %t difference | FileCheck --check-prefix=DIFFERENCE %s
// RUN: %{passes} %t long-sum | FileCheck --check-prefix=LONG %s
// RUN: env TORNADO_SET=local=2,threads=2 %{passes} %t atomic | FileCheck --check-prefix=ATOMIC %s
//
// One work-item takes the even iterations, and then another the odd ones.
// RUN: env TORNADO_SET=local=2,threads=2 %{finds} %t race | FileCheck --check-prefix=RACE %s
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { N = 1000 };
static struct Particle {
  char kind;
  int number;
  float size;
} particles[N];
static int places[N], numbers[N];

static void roots(int k) {
  float work[2], *scratch = work;
  // ELEMENT: error: TORNADO_CHECK=results: loop 'roots' ({{.*}}results.c:[[#@LINE+3]]):
  // ELEMENT-SAME: byte 8 of particles[1], written at results.c:[[#@LINE+7]],
  // ELEMENT-SAME: is 1.2599{{[0-9]+}} on the device and 1 on the host
#pragma tornado parallel private(scratch[0 : 2])
  for (int i = 0; i < N; i++) {
    scratch[i % 2] = cbrtf(k * i);
    particles[i].kind = 1;
    particles[i].number += i;
    particles[i].size = scratch[i % 2];
  }
}

static float total(long count, int k) {
  float sum = 0;
  // SUM: loop 'total' {{.*}} 'sum' is 1{{[45][0-9.]+}} on the device and 13{{[0-9.]+}} on the host
#pragma tornado parallel
  for (long i = 0; i < count; i++)
    sum += cbrtf(k + i % 4);
  return sum;
}

static float ones(long count) {
  float sum = 0;
  // LONG: warning: {{.*}} does not cover 'sum' in loop 'ones' {{.*}} likely the more exact
#pragma tornado parallel
  for (long i = 0; i < count; i++)
    sum += 1;
  return sum;
}

static int minus(int a, int b) { return a - b; }

static int difference(void) {
  int rest = 0;
  // DIFFERENCE: 'rest' is {{-?[0-9]+}} on the device and -499500 on the host
#pragma tornado parallel reduction(minus : rest)
  for (int i = 0; i < N; i++)
    rest = minus(rest, places[i]);
  return rest;
}

static int compact(void) {
  int count = 0;
  // ATOMIC-NOT: 'count'
  // ATOMIC: warning: {{.*}} does not cover 'numbers' {{.*}} the order of atomic updates
  // ATOMIC-NEXT: 1000
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    int slot;
#pragma tornado atomic
    slot = count++;
    numbers[slot] = i;
  }
  return count;
}

static void scatter(int *out) {
  // RACE: out[5], written at results.c:[[#@LINE+3]], is 5 on the device and 6 on the host
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    out[places[i]] = i;
}

int main(int argc, char **argv) {
  const char *name = argv[1];
  for (int i = 0; i < N; i++)
    places[i] = i;
  if (!strcmp(name, "difference"))
    printf("%d\n", difference());
  if (!strcmp(name, "long-sum"))
    printf("%g\n", ones(20000000));
  if (!strcmp(name, "atomic"))
    printf("%d\n", compact());
  if (!strcmp(name, "race")) {
    places[6] = 5;
    scatter(numbers);
  }
  if (strcmp(name, "legal"))
    return 0;

  // Each run counts once, although the device and the host both make it.
  roots(1);
  roots(1);
  // LEGAL: 1998 1.3e+06
  printf("%d %.1e\n", particles[N - 1].number, total(1000000, 1));
}
