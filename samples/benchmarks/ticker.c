#include "ticker.h"

#include "harness.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

double ticker_seconds;

static pthread_t thread;
static atomic_bool is_wanted, has_ticked;

static void *tick(void *unused) {
  while (is_wanted) {
    *(volatile double *)&ticker_seconds = seconds_now();
    has_ticked = true;
  }
  return unused;
}

void ticker_start(void) {
  is_wanted = true;
  has_ticked = false;
  if (pthread_create(&thread, NULL, tick, NULL) != 0) {
    fputs("error: cannot start a thread\n", stderr);
    exit(EXIT_FAILURE);
  }
  while (!has_ticked) {
  }
}

void ticker_stop(void) {
  is_wanted = false;
  pthread_join(thread, NULL);
}
