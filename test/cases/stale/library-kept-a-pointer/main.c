// Unseen code that was once given a pointer, or can name an array, reads and writes it in calls
// with no arguments.
#include <stdio.h>
#include <stdlib.h>

enum { N = 10000 };
int named[N];
void watch(int *cells);
int poll_and_nudge(void);

int main(void) {
  int *given = calloc(N, sizeof *given);
  watch(given + 100);
  for (int step = 0; step < 5; step++) {
#pragma tornado parallel
    for (int i = 0; i < N; i++) given[i] += i + named[i], named[i] += step;
    printf("%d\n", poll_and_nudge());
  }
  free(given);
}
