// The host goes on with a loop while the device starts and the kernel is built. The driver is never
// at work while the program runs code that could notice it.
//
// RUN: %{scratch} && tornado-cc -O2 --tornado-strict %s -o background
// RUN: export TORNADO_LOG=fallback,kernels
// DEFINE: %{until-device} = 2>&1 | sed "/groups of/q" | uniq > log || true; FileCheck %s < log
// RUN: env TORNADO_CACHE_DIR=$PWD/a timeout 300 ./background alone %{until-device}
// RUN: env TORNADO_CACHE_DIR=$PWD/b timeout 300 ./background meddles %{until-device}
//
// CHECK: runs on the host: it has not yet been worth making the device ready
// CHECK: runs on the host: the device is being made ready
// CHECK: runs on {{.*}} groups of
//
// The program may end as soon as the driver has a thread.
// RUN: env TORNADO_CACHE_DIR=$PWD/c timeout 300 ./background leaves 2> log || test $? = 7
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { N = 160 };
static float a[N][N], c[N][N];

static void multiply(void) {
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) {
      float sum = 0;
      for (int k = 0; k < N; k++)
        sum += a[i][k] * a[k][j];
      c[i][j] = sum;
    }
  if (c[N - 1][1] != N)
    abort();
}

static void meddle(int step) {
  static char last[16];
  if (step && strcmp(getenv("STEP"), last) != 0)
    abort();
  snprintf(last, sizeof last, "%d", step);
  setenv("STEP", last, 1);
  struct sigaction action;
  int status = 0;
  if (sigaction(SIGFPE, NULL, &action) != 0 || action.sa_handler != SIG_DFL)
    abort();
  if (fork() == 0)
    _exit(5);
  if (wait(&status) < 0 || WEXITSTATUS(status) != 5)
    abort();
}

static int hasThreads(void) {
  struct stat status;
  return stat("/proc/self/task", &status) == 0 && status.st_nlink > 3;
}

int main(int argc, char **argv) {
  const char mode = argv[1][0];
  for (int i = 0; i < N * N; i++)
    a[i / N][i % N] = 1;
  for (int step = 0;; step++) {
    multiply();
    if (mode == 'm')
      meddle(step);
    if (mode == 'l' && hasThreads())
      exit(7);
  }
}
