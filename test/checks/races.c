// `races` names the array, the lines and two iterations, and allows what the pragma allows.
//
// RUN: tornado-cc -O2 -w %s -o %t
// RUN: export TORNADO_CHECK=races
// RUN: %{passes} %{offloads} %t legal | FileCheck --check-prefix=LEGAL --implicit-check-not=tornado %s
// RUN: %{finds} %t scatter | FileCheck --check-prefix=SCATTER %s
// RUN: %{finds} %t gather | FileCheck --check-prefix=GATHER %s
// RUN: %{finds} %t views | FileCheck --check-prefix=VIEWS %s
// RUN: %{finds} %t operators | FileCheck --check-prefix=OPERATORS %s
// RUN: %{finds} %t nest | FileCheck --check-prefix=NEST %s
// RUN: %{finds} %t scratch | FileCheck --check-prefix=SCRATCH %s
// RUN: %{finds} %t scalar | FileCheck --check-prefix=SCALAR %s
// RUN: %{finds} %t proved | FileCheck --check-prefix=PROVED %s
// RUN: %{finds} %t carried | FileCheck --check-prefix=CARRIED %s
//
// It takes the device for a loop that is too small for one, and other checks do not look for races.
// RUN: env TORNADO_DEVICE=auto %{finds} %t scatter | FileCheck --check-prefix=SCATTER %s
// RUN: env TORNADO_CHECK=bounds %t scatter
#include <stdio.h>
#include <string.h>

enum { N = 1000 };
static int from[N], to[N], places[N], bins[N];

static void scatter(int *out, const int *in) {
  // SCATTER: error: TORNADO_CHECK=races: loop 'scatter' ({{.*}}races.c:[[#@LINE+3]]) is not parallel:
  // SCATTER-SAME: iteration i=30 writes out[30] at races.c:[[#@LINE+4]],
  // SCATTER-SAME: and iteration i=700 writes it with another value at races.c:[[#@LINE+3]]
#pragma tornado parallel
  for (int i = 10; i < N; i += 2)
    out[places[i]] = in[i];
}

static void gather(int *out, const int *in) {
  // GATHER: iteration i=30 writes out[30] at races.c:[[#@LINE+5]],
  // GATHER-SAME: and iteration i=700 reads in[30] at races.c:[[#@LINE+3]]
#pragma tornado parallel
  for (int i = 0; i < N - 1; i++) {
    int value = in[places[i]];
    out[i] = -value;
  }
  // VIEWS: iteration i=0 writes out[0] {{.*}} iteration i=1 reads in[1]
}

static void accumulate(int multiplier) {
  // OPERATORS: iteration i=[[#]] updates bins[0] {{.*}} updates it with another operator
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    if (i == multiplier)
      bins[places[i] % 10] *= 2;
    else
      bins[places[i] % 10] += from[i];
}

static void nest(int *out, int pitch) {
  // NEST: iteration y=1,x=20 writes out[40] {{.*}} iteration y=2,x=0 writes it with another value
#pragma tornado parallel collapse(2)
  for (int y = 1; y < 10; y++)
    for (int x = 0; x < 21; x++)
      out[y * pitch + x] = y;
}

static void scratch(int skipper) {
  static int work[4];
  // SCRATCH: iteration i=7 reads work[3] at races.c:[[#@LINE+6]],
  // SCRATCH-SAME: and iteration i=999 writes it at races.c:[[#@LINE+4]]
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    for (int k = 0; k < (i == skipper ? 3 : 4); k++)
      work[k] = from[i] + k;
    to[i] = work[i % 4];
  }
}

static void scalar(int skipper) {
  int last = 0;
  // SCALAR: iteration i=0 writes 'last' at races.c:[[#@LINE+5]],
  // SCALAR-SAME: and iteration i=9 reads it at races.c:[[#@LINE+5]] without having written it
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    if (i != skipper)
      last = from[i];
    to[i] = last;
  }
}

static void proved(void) {
  // PROVED: iteration 0 writes an element of 'to' at races.c:[[#@LINE+4]],
  // PROVED-SAME: and iteration 2 reads it at races.c:[[#@LINE+3]]
#pragma tornado parallel
  for (int i = 2; i < N; i++)
    to[i] = to[i - 2] + from[i];
}

static void carried(void) {
  int sum = 0;
  // CARRIED: what an iteration stores at races.c:[[#@LINE+4]] depends on {{.*}} left in 'sum'
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    sum = sum / 2 + from[i];
    to[i] = sum;
  }
}

int main(int argc, char **argv) {
  const char *name = argv[1];
  for (int i = 0; i < N; i++) {
    from[i] = i + 1;
    places[i] = i;
  }
  if (!strcmp(name, "views"))
    gather(from + 1, from);
  places[700] = 30;
  if (!strcmp(name, "scatter"))
    scatter(to, from);
  if (!strcmp(name, "gather"))
    gather(from, from);
  if (!strcmp(name, "operators"))
    accumulate(500);
  if (!strcmp(name, "nest"))
    nest(to, 20);
  if (!strcmp(name, "scratch"))
    scratch(7);
  if (!strcmp(name, "scalar"))
    scalar(9);
  if (!strcmp(name, "proved"))
    proved();
  if (!strcmp(name, "carried"))
    carried();
  if (strcmp(name, "legal"))
    return 0;

  accumulate(-1);
  nest(to, 21);
  scalar(-1);
  scratch(-1);
  // Two iterations store the same value.
  from[700] = from[30];
  scatter(to, from);
  // LEGAL: 49600 31 1003
  printf("%d %d %d\n", bins[0], to[30], to[N - 1]);
}
