// The results of a worker that is cancelled while it sleeps reach the host.
// flags: -pthread
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>
enum { N = 4096 };
static int a[N];
static void fill(int value) {
#pragma tornado parallel
  for (int i = 0; i < N; i++) a[i] = value;
}
static void *worker(void *unused) {
  fill(5);
  for (;;) sleep(1);
  return unused;
}
int main(void) {
  pthread_t thread;
  fill(0);
  pthread_create(&thread, 0, worker, 0);
  sleep(2);
  pthread_cancel(thread);
  pthread_join(thread, 0);
  printf("%d\n", a[7]);
  return 0;
}
