// A thread that hands its results over with fputc and fflush on a pipe leaves none on the device.
// flags: -pthread
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>
enum { N = 4096 };
static int data[N], ready[2], done[2];
static void *reader(void *unused) {
  char byte;
  for (int round = 1; round <= 3; round++) {
    if (read(ready[0], &byte, 1) != 1) break;
    printf("round %d: %d\n", round, data[7]);
    if (write(done[1], &byte, 1) != 1) break;
  }
  return unused;
}
int main(void) {
  pthread_t thread;
  if (pipe(ready) || pipe(done)) return 1;
  FILE *tell = fdopen(ready[1], "w"), *hear = fdopen(done[0], "r");
  pthread_create(&thread, 0, reader, 0);
  for (int round = 1; round <= 3; round++) {
#pragma tornado parallel
    for (int i = 0; i < N; i++) data[i] += i;
    fputc('.', tell);
    fflush(tell);
    fgetc(hear);
  }
  return pthread_join(thread, 0);
}
