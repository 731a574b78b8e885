// Threads that outlive main can start a device. When the last has ended, exit handlers run and
// streams are flushed.
// expect: mixed
// fallback: device
// min-device-runs: 2
// flags: -pthread
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { N = 4096 };
static int a[N];
static pthread_t first;

static void add(int amount) {
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    a[i] += amount * i;
}

static void report(void) {
  add(100);
  printf("at exit: %d\n", a[7]);
}

static void *last(void *unused) {
  usleep(200000);
  add(10);
  printf("last: %d\n", a[7]);
  return unused;
}

static void *second(void *unused) {
  pthread_join(first, NULL);
  add(1);
  printf("second: %d\n", a[7]);
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, NULL);
  pthread_t thread;
  pthread_create(&thread, NULL, last, NULL);
  return unused;
}

int main(void) {
  atexit(report);
  first = pthread_self();
  pthread_t thread;
  pthread_create(&thread, NULL, second, NULL);
  pthread_exit(NULL);
}
