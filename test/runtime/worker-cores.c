// Each of PoCL's workers gets a core of its own, unless the process may not use one for each or the
// user has chosen. The program's own thread keeps its name and its cores.
// REQUIRES: few-cores
// RUN: %{scratch} && tornado-gcc -O2 --tornado-strict %s -o workers
// RUN: %{offloads} ./workers | FileCheck %s --check-prefixes=CHECK,SPREAD
// RUN: POCL_AFFINITY=0 %{offloads} ./workers | FileCheck %s --check-prefixes=CHECK,FREE
// RUN: POCL_MAX_PTHREAD_COUNT=1 %{offloads} ./workers | FileCheck %s --check-prefixes=CHECK,FREE
#define _GNU_SOURCE
#include <dirent.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>

static int squares[1000];

int main(void) {
  cpu_set_t before, after, taken;
  sched_getaffinity(0, sizeof before, &before);
#pragma tornado parallel
  for (int i = 0; i < 1000; i++)
    squares[i] = i * i;

  char name[16];
  prctl(PR_GET_NAME, name);
  sched_getaffinity(0, sizeof after, &after);
  // CHECK: 998001 workers, same cores
  printf("%d %s, %s cores\n", squares[999], name, CPU_EQUAL(&before, &after) ? "same" : "other");

  CPU_ZERO(&taken);
  DIR *tasks = opendir("/proc/self/task");
  for (struct dirent *task; (task = readdir(tasks));) {
    cpu_set_t own;
    if (sched_getaffinity(atoi(task->d_name), sizeof own, &own) == 0 && CPU_COUNT(&own) == 1)
      CPU_OR(&taken, &taken, &own);
  }
  closedir(tasks);
  // SPREAD: all taken
  // FREE: none taken
  printf("%s taken\n", CPU_EQUAL(&taken, &before) ? "all" : CPU_COUNT(&taken) ? "some" : "none");
  return 0;
}
