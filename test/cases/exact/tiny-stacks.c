// Kernels are built and run from the smallest thread, from a fiber whose stack is a local array,
// and from a handler on an alternate stack.
// flags: -pthread
// env: TORNADO_CACHE_DIR=cold POCL_KERNEL_CACHE=0
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <ucontext.h>

enum { N = 4096, FENCE = 1 << 16, STACK = 1 << 15 };
static int a[N];

static void on_fiber(void) {
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    a[i] = 23 * i;
}

static void *on_thread(void *unused) {
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    a[i] += 5;
  return unused;
}

static void on_signal(int signal) {
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    a[i] *= signal;
}

int main(void) {
  char memory[FENCE + STACK];
  memset(memory, 1, FENCE);
  ucontext_t caller, fiber;
  getcontext(&fiber);
  fiber.uc_stack = (stack_t){.ss_sp = memory + FENCE, .ss_size = STACK};
  fiber.uc_link = &caller;
  makecontext(&fiber, on_fiber, 0);
  swapcontext(&caller, &fiber);

  pthread_attr_t smallest;
  pthread_attr_init(&smallest);
  pthread_attr_setstacksize(&smallest, PTHREAD_STACK_MIN);
  pthread_t thread;
  pthread_create(&thread, &smallest, on_thread, NULL);
  pthread_join(thread, NULL);

  sigaltstack(&fiber.uc_stack, NULL);
  sigaction(SIGUSR1, &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_ONSTACK}, NULL);
  raise(SIGUSR1);
  printf("%d, fence %s\n", a[7], memchr(memory, 0, FENCE) ? "broken" : "whole");
}
