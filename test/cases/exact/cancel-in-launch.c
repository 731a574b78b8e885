// A pending cancellation waits for the program's own cancellation point.
// flags: -pthread
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>
enum { N = 1 << 20 };
static int a[N];
static void step(void) {
#pragma tornado parallel
  for (int i = 0; i < N; i++) a[i] += 1;
}
static void *worker(void *unused) {
  pthread_cancel(pthread_self()); /* as if another thread had just asked */
  step();
  pthread_testcancel();
  return unused;
}
int main(void) {
  pthread_t thread;
  step();
  alarm(10); /* turns the hang into a failure */
  pthread_create(&thread, 0, worker, 0);
  pthread_join(thread, 0);
  step();
  printf("%d %d\n", a[0], a[N - 1]);
  return 0;
}
