// One thread ends the program while others launch loops. The status is the program's own.
//
// RUN: tornado-cc -pthread %s -o %t
// RUN: for round in 1 2 3 4 5; do \
// RUN:   for who in main worker; do \
// RUN:     rm -f %t.json; \
// RUN:     env TORNADO_PROFILE=%t.json timeout 120 %t $who 20 | grep -x exiting || exit; \
// RUN:     grep -Eq '"device_runs": *[1-9]' %t.json || exit; \
// RUN:   done; \
// RUN: done
//
// With no launch to wait for, the others are still starting the driver or building the kernel.
// RUN: for who in main worker; do \
// RUN:   rm -rf %t.cache; \
// RUN:   env TORNADO_CACHE_DIR=%t.cache POCL_CACHE_DIR=%t.cache timeout 120 %t $who 0 \
// RUN:     | grep -x exiting || exit; \
// RUN: done
#include "Inputs/work.h"
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static atomic_int started, finished;
static int launches_before_exit;

static void *launch(void *unused) {
  for (started++;; finished++)
    if (!work(finished % 100))
      _exit(3);
}

static void *leave(void *unused) {
  do
    usleep(50000);
  while (!started || finished < launches_before_exit);
  puts("exiting");
  exit(0);
}

int main(int argc, char **argv) {
  int main_leaves = strcmp(argv[1], "main") == 0;
  launches_before_exit = atoi(argv[2]);
  pthread_t thread;
  pthread_create(&thread, NULL, launch, NULL);
  pthread_create(&thread, NULL, main_leaves ? launch : leave, NULL);
  (main_leaves ? leave : launch)(NULL);
}
