// Starting a driver and building a kernel leave the program's handlers, signal mask, alternate
// stack and errno as they were.
//
// RUN: tornado-cc %s -o %t && rm -rf %t.cache
// RUN: env TORNADO_CACHE_DIR=%t.cache POCL_CACHE_DIR=%t.cache %{offloads} %t | FileCheck %s
// RUN: env TORNADO_CACHE_DIR=%t.cache POCL_CACHE_DIR=%t.cache %{offloads} %t | FileCheck %s
#include "Inputs/work.h"
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static volatile sig_atomic_t caught;
static void handle(int signal) { caught = signal; }

struct state {
  struct sigaction actions[32];
  sigset_t mask;
  stack_t stack;
};

static void record(struct state *state) {
  for (int signal = 1; signal < 32; signal++)
    sigaction(signal, NULL, &state->actions[signal]);
  sigprocmask(SIG_SETMASK, NULL, &state->mask);
  sigaltstack(NULL, &state->stack);
}

int main(void) {
  signal(SIGINT, handle);
  signal(SIGSEGV, handle);
  signal(SIGPIPE, SIG_IGN);

  static struct state before, after;
  record(&before);
  errno = EDOM;
  int right = work(1), kept = errno == EDOM;
  record(&after);

  // CHECK-NOT: changed
  for (int signal = 1; signal < 32; signal++)
    if (before.actions[signal].sa_handler != after.actions[signal].sa_handler ||
        sigismember(&before.mask, signal) != sigismember(&after.mask, signal))
      printf("signal %d changed\n", signal);
  if (before.stack.ss_sp != after.stack.ss_sp)
    puts("the alternate stack changed");

  // CHECK: right 1, errno kept 1
  printf("right %d, errno kept %d\n", right, kept);

  // CHECK-NEXT: handled 1
  raise(SIGINT);
  printf("handled %d\n", caught == SIGINT);

  // A driver's thread that left this unblocked would take it, and that would end the program.
  // CHECK-NEXT: waited 1
  sigset_t wanted;
  sigemptyset(&wanted);
  sigaddset(&wanted, SIGUSR1);
  sigprocmask(SIG_BLOCK, &wanted, NULL);
  kill(getpid(), SIGUSR1);
  printf("waited %d\n", sigwaitinfo(&wanted, NULL) == SIGUSR1);
}
