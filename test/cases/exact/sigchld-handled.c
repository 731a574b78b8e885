// A handler that reaps every child hears only of the program's own, and SA_NOCLDWAIT still holds
// for a child that ends while a kernel is built.
// env: TORNADO_CACHE_DIR=cold POCL_KERNEL_CACHE=0
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { N = 1 << 20 };
static int a[N];
static volatile sig_atomic_t calls, reaped;

static void reap(int signal) {
  calls += signal == SIGCHLD;
  while (waitpid(-1, NULL, WNOHANG) > 0)
    reaped++;
}

static void start_child(void) {
  if (fork() == 0) {
    usleep(50000);
    _exit(0);
  }
}

static void fill(int count) {
#pragma tornado parallel
  for (int i = 0; i < count; i++)
    a[i] = 37 * i;
}

int main(void) {
  struct sigaction action = {.sa_handler = reap};
  sigaction(SIGCHLD, &action, NULL);
  start_child();
  fill(4096);
  while (!reaped)
    usleep(1000);
  fill(N);
  printf("%d: %d calls, %d reaped\n", a[7], calls, reaped);

  action = (struct sigaction){.sa_handler = SIG_DFL, .sa_flags = SA_NOCLDWAIT};
  sigaction(SIGCHLD, &action, NULL);
  start_child();
#pragma tornado parallel
  for (int i = 0; i < 4096; i++)
    a[i] ^= i;
  printf("%d: wait gives %d\n", a[7], (int)wait(NULL));
}
