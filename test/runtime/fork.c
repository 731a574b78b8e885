// A child forked before OpenCL starts can use the device. One forked later has lost the driver's
// threads, so it uses the host. The parent is not disturbed by either.
//
// RUN: tornado-cc %s -o %t
// LeakSanitizer would complain of the threads that a child lacks.
// RUN: export ASAN_OPTIONS=detect_leaks=0
// RUN: env TORNADO_PROFILE=%t.json timeout 120 %t 2>&1 | FileCheck --implicit-check-not=tornado: %s
// RUN: %{totals} %t.json device_runs=2 host_runs=0
#include "Inputs/work.h"
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static void work_in_child(const char *when) {
  fflush(stdout);
  if (fork() == 0)
    exit(work(7) ? 0 : 3);
  int status = -1;
  wait(&status);
  printf("%s child: status %d\n", when, status);
}

int main(void) {
  // Any fallback would be a warning.
  // CHECK: early child: status 0
  work_in_child("early");

  // CHECK-NEXT: parent: right 1
  printf("parent: right %d\n", work(1));

  // CHECK-NEXT: tornado: warning: loop 'work' {{.*}} forked after OpenCL had started
  // CHECK-NEXT: late child: status 0
  work_in_child("late");

  // CHECK-NEXT: parent: right 1
  printf("parent: right %d\n", work(2));
}
