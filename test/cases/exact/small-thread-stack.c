// A thread with a 64 KiB stack can run the first loop.
// flags: -pthread
#include <pthread.h>
#include <stdio.h>
static int a[4096];
static void *work(void *unused) {
#pragma tornado parallel
  for (int i = 0; i < 4096; i++) a[i] = 23 * i;
  return unused;
}
int main(void) {
  pthread_attr_t small;
  pthread_t thread;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 64 << 10);
  pthread_create(&thread, &small, work, 0);
  pthread_join(thread, 0);
  printf("%d\n", a[7]);
  return 0;
}
