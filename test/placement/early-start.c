// A named device starts before the first loop, unless the program could notice that.
//
// RUN: %{scratch} && tornado-cc -O2 --tornado-strict %s -o plain
// RUN: tornado-cc -O2 --tornado-strict -DFORKS %s -o forks
// RUN: TORNADO_DEVICE=cpu %{offloads} ./plain | grep -x 'threads: yes, 999'
// RUN: TORNADO_DEVICE=cpu %{offloads} ./forks | grep -x 'threads: no, 999'
// RUN: TORNADO_DEVICE=host ./plain | grep -x 'threads: no, 999'
// RUN: TORNADO_CACHE_DIR=$PWD/cache ./plain | grep -x 'threads: no, 999'
//
// The program may end while the driver starts.
// RUN: TORNADO_DEVICE=cpu ./plain leaves
// UNSUPPORTED: sanitize-address, sanitize-thread
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static int values[1000];

int main(int argc, char **argv) {
  struct stat tasks;
  if (argc > 1 || stat("/proc/self/task", &tasks) != 0)
    return 0;
#ifdef FORKS
  if (fork() == 0)
    _exit(0);
#endif
#pragma tornado parallel
  for (int i = 0; i < 1000; i++)
    values[i] = i;
  printf("threads: %s, %d\n", tasks.st_nlink > 3 ? "yes" : "no", values[999]);
}
