// The runtime learns early how many steps a time loop has left, if its condition compares numbers
// at a steady pace. With a jump out of the loop that is only the most. A condition with side effects
// is evaluated no more often.
//
// RUN: tornado-cc -O1 -std=c99 -Wall -Wextra -Werror --tornado-strict %s -o %t
// RUN: TORNADO_LOG=plan %t 2>&1 | grep -e expect -e '^#' | FileCheck %s
// RUN: tornado-c++ -x c++ -O1 -Wall -Wextra -Werror --tornado-strict %s -o %t.cxx
// RUN: TORNADO_LOG=plan %t.cxx 2>&1 | grep -e expect -e '^#' | FileCheck %s
//
// That also holds in a function that is called after many loops have stayed on the host.
// RUN: env TORNADO_DEVICE=auto TORNADO_LOG=plan %t late 2>&1 | FileCheck %s --check-prefix=LATE
#include <stdio.h>

#define STEPS 12
static float values[20000];
static int asked;

static void step(void) {
#pragma tornado parallel
  for (int i = 0; i < 20000; i++)
    values[i] += 1;
}

static int limit(void) { return ++asked * 0 + STEPS; }

static void solve(void) {
  for (int count = 0; count < 6; count++)
    step();
}

static void initialise(void) {
#pragma tornado parallel
  for (int i = 0; i < 10; i++)
    values[i] = 0;
}

int main(int argc, char **argv) {
  // LATE: expect 3 more steps after 4
  if (argc > 1) {
    for (int round = 0; round < limit() * 100; round++)
      initialise();
    solve();
    return !argv[1];
  }

  // CHECK: # counted
  // CHECK-NEXT: expect 9 more steps after 4
  // CHECK-NEXT: expect 5 more steps after 8
  fputs("# counted\n", stderr);
  for (int count = 0; count < STEPS; count++)
    step();

  // CHECK-NEXT: # the nearer of two ends
  // CHECK-NEXT: expect 4 more steps after 4
  fputs("# the nearer of two ends\n", stderr);
  struct {
    double time, end;
  } clock = {0, 3.5};
  int left = 100;
  while (left > 0 && clock.time < clock.end) {
    step();
    clock.time += 0.5;
    left--;
  }

  // CHECK-NEXT: # unsteady
  fputs("# unsteady\n", stderr);
  for (int width = 1; width < 1000; width *= 2)
    step();

  // CHECK-NEXT: # with a break
  // CHECK-NEXT: expect at most 999997 more steps after 4
  // CHECK-NEXT: expect at most 999993 more steps after 8
  fputs("# with a break\n", stderr);
  for (int count = 0; count < 1000000; count++) {
    step();
    if (count == 9)
      break;
  }

  // CHECK-NEXT: # asked 13 times, and 51 steps
  for (int count = 0; count < limit(); count++)
    step();
  fprintf(stderr, "# asked %d times, and %g steps\n", asked, values[7]);
}
