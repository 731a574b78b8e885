// A named device starts before the first loop, unless the program could notice that.
//
// RUN: %{scratch} && tornado-cc -O2 --tornado-strict %s -o plain
// RUN: tornado-cc -O2 --tornado-strict -DFORKS %s -o forks
// RUN: TORNADO_DEVICE=cpu %{offloads} ./plain | grep -x 'threads: yes, 999'
// RUN: TORNADO_DEVICE=cpu %{offloads} ./forks | grep -x 'threads: no, 999'
// RUN: TORNADO_DEVICE=host ./plain | grep -x 'threads: no, 999'
// RUN: TORNADO_CACHE_DIR=$PWD/cache ./plain | grep -x 'threads: no, 999'
//
// The program may end while the driver starts, and its exit handlers may have loops.
// RUN: TORNADO_DEVICE=cpu ./plain leaves | grep -x 'at exit: 999'
// UNSUPPORTED: sanitize-address, sanitize-thread
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static int values[1000];

static void fill(void) {
#pragma tornado parallel
  for (int i = 0; i < 1000; i++)
    values[i] = i;
}

static void finish(void) {
  fill();
  printf("at exit: %d\n", values[999]);
}

int main(int argc, char **argv) {
  struct stat tasks;
  if (argc > 1 || stat("/proc/self/task", &tasks) != 0) {
    atexit(finish);
    exit(0);
  }
#ifdef FORKS
  if (fork() == 0)
    _exit(0);
#endif
  fill();
  printf("threads: %s, %d\n", tasks.st_nlink > 3 ? "yes" : "no", values[999]);
}
