// An inner loop that overwrites its own bound, through another name, stops where the host's stops.
#include <stdio.h>

enum { T = 4, N = 20000 };
static int rows[T][N];

static void fill(int (*to)[N], int (*lengths)[N], int at) {
#pragma tornado parallel
  for (int t = 0; t < T; t++)
    for (int i = 0; i < lengths[t][at]; i++)
      to[t][i] = 7000 + t;
}

int main(int argc, char **argv) {
  const int at = 4999 + argc;
  for (int t = 0; t < T; t++)
    rows[t][at] = N;
  fill(rows, rows, at);
  long sum = 0;
  for (int t = 0; t < T; t++)
    for (int i = 0; i < N; i++)
      sum += rows[t][i];
  printf("%ld\n", sum);
}
