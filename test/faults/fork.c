// A child cannot reach the device, so results that are only there must come back before the fork.
//
// RUN: tornado-cc -O1 --tornado-strict %s -o %t
// LeakSanitizer would complain of the threads that a child lacks.
// RUN: export ASAN_OPTIONS=detect_leaks=0
// RUN: env %{gpu} TORNADO_PROFILE=%t.json timeout 120 %t | FileCheck %s
// RUN: %{totals} %t.json device_runs=2 host_runs=0
// CHECK: child 1998
// CHECK-NEXT: parent 2997, after status 0
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { COUNT = 1000 };
static int values[COUNT];

static void add(int factor) {
#pragma tornado parallel
  for (int i = 0; i < COUNT; i++)
    values[i] += factor * i;
}

int main(void) {
  add(1);
  if (fork() == 0) {
    add(1);
    printf("child %d\n", values[COUNT - 1]);
    return 0;
  }
  add(2);
  int status = -1;
  wait(&status);
  printf("parent %d, after status %d\n", values[COUNT - 1], status);
}
