// Chunks from a table of offsets: the loop that stores is spread, like the one that adds.
// min-work-items: 1000
#include <stdio.h>
enum { T = 4, N = 100000 };
static int off[T + 1] = {0, 20000, 45000, 80000, N}, a[N], b[N];
int main(void) {
  for (int i = 0; i < N; i++) a[i] = i % 9;
#pragma tornado parallel
  for (int t = 0; t < T; t++)
    for (int i = off[t]; i < off[t + 1]; i++) b[i] = a[i] + t;
  printf("%d %d\n", b[N / 2], b[N - 1]);
}
