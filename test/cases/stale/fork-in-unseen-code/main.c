// A child that another file forks, and a handler that it sets, see current data.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { N = 10000 };
int inChild(void);
void watch(int *array);
int seenByHandler(void);

static void step(int *field, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    field[i] = (field[i] * 3 + i) % 1009;
}

int main(void) {
  int *own = calloc(N, sizeof *own), *watched = calloc(N, sizeof *watched);
  step(own, N);
  if (inChild()) {
    printf("%d\n", own[9]);
    fflush(stdout);
    _Exit(0);
  }
  step(own, N);
  watch(watched);
  step(watched, N);
  alarm(1);
  sleep(5);
  printf("%d %d\n", own[9], seenByHandler());
}
