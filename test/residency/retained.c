// What comes back for unseen code is not sent again, unless that code has changed it in some way.
//
// REQUIRES: page-watch
// RUN: %{scratch} && gcc -O2 -D_GNU_SOURCE -c %S/Inputs/meddle.c
// RUN: gcc -O2 %s meddle.o -o plain
// RUN: tornado-gcc -O2 --tornado-strict %s meddle.o -o program
// RUN: cp plain file && truncate -s 4M file && cp file plain-file
// RUN: run() { ./plain $1 plain-file > expected && \
// RUN:   TORNADO_ZERO_COPY=0 TORNADO_PROFILE=p.json ./program $1 file | diff expected - && \
// RUN:   %{holds} p.json 'device_runs == 12' 'host_runs == 0' "$2"; }
//
// The array has 4 MiB, and each of 12 steps calls the unseen function.
// RUN: run nothing 'bytes_to_device == 4 << 20'
// RUN: run read-only 'bytes_to_device == 4 << 20'
// RUN: run child 'bytes_to_device == 4 << 20'
// RUN: run file 'bytes_to_device == 4 << 20'
// RUN: run store 'bytes_to_device == (4 << 20) + 11 * 4096'
// RUN: run ends 'bytes_to_device == (4 << 20) + 11 * 4096'
// RUN: run system-call 'bytes_to_device == (4 << 20) + 11 * 4096'
// RUN: run drop 'bytes_to_device == (4 << 20) + 11 * 4096'
// RUN: run drop-and-read 'bytes_to_device == (4 << 20) + 11 * 4096'
// RUN: run drop-all True && run map-again True && run reallocate True && run close True
// RUN: run shared 'bytes_to_device == 12 * (4 << 20)'
// RUN: run rewrite-file True && run revert-to-file True
// RUN: TORNADO_WATCH_PAGES=0 run nothing 'bytes_to_device == 12 * (4 << 20)'
//
// An array that the host keeps writing is watched ever more seldom.
// RUN: run overwrite 'bytes_to_device == 12 * (4 << 20)'
// RUN: TORNADO_ZERO_COPY=0 TORNADO_LOG=plan ./program overwrite file 2>&1 | grep -c "retain '" > count
// RUN: test $(cat count) = 2
#include <stdio.h>

enum { COUNT = 1 << 20 };

int *obtain(const char *how, const char *path, long bytes);
int *meddle(int *array, int step);

int main(int argc, char **argv) {
  int *array = obtain(argv[1], argv[2], COUNT * sizeof *array);
  for (int step = 0; step < 12; step++) {
    long sum = 0;
#pragma tornado parallel
    for (int i = 0; i < COUNT; i++)
      sum += (long)array[i] * (i % 7 + 1);
    printf("%ld\n", sum);
    array = meddle(array, step);
  }
}
