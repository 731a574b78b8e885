// A thread that is cancelled between its loops leaves their results behind, for its cleanup
// handlers too.
// flags: -pthread
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { N = 1 << 14 };
static int fixed[N];

static void report(void *heap) { printf("cleanup: %d\n", ((int *)heap)[1]); }

static void run(int *heap) {
  pthread_cancel(pthread_self());
  for (int step = 1; step < 100; step++) {
#pragma tornado parallel
    for (int i = 0; i < N; i++) {
      fixed[i] += i;
      heap[i] += step;
    }
    if (step == 3)
      usleep(1);
  }
}

static void *work(void *heap) {
  pthread_cleanup_push(report, heap);
  run(heap);
  pthread_cleanup_pop(0);
  return NULL;
}

int main(void) {
  int *heap = calloc(N, sizeof *heap);
  pthread_t thread;
  pthread_create(&thread, NULL, work, heap);
  pthread_join(thread, NULL);
  printf("%d %d\n", fixed[5], heap[N - 1]);
  free(heap);
}
