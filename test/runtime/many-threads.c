// Threads race to start the device and build one kernel, and then launch it over and over.
//
// RUN: tornado-cc -pthread %s -o %t && rm -rf %t.cache
// RUN: export TORNADO_CACHE_DIR=%t.cache TORNADO_PROFILE=%t.json
// RUN: env TORNADO_ZERO_COPY=0 timeout 120 %t | FileCheck %s
// RUN: %{totals} %t.json device_runs=400 host_runs=0 kernel_builds=1
// RUN: env TORNADO_ZERO_COPY=1 timeout 120 %t | FileCheck %s
// RUN: %{totals} %t.json device_runs=400 host_runs=0
// CHECK: 400 right
#include "Inputs/work.h"
#include <pthread.h>
#include <stdio.h>

enum { THREADS = 16, ROUNDS = 25 };
static pthread_barrier_t start;
static int right[THREADS];

static void *launch(void *argument) {
  long thread = (int *)argument - right;
  pthread_barrier_wait(&start);
  for (int round = 0; round < ROUNDS; round++)
    right[thread] += work(thread * ROUNDS + round);
  return NULL;
}

int main(void) {
  pthread_t threads[THREADS];
  pthread_barrier_init(&start, NULL, THREADS);
  for (int i = 0; i < THREADS; i++)
    pthread_create(&threads[i], NULL, launch, &right[i]);
  int total = 0;
  for (int i = 0; i < THREADS; i++) {
    pthread_join(threads[i], NULL);
    total += right[i];
  }
  printf("%d right\n", total);
}
