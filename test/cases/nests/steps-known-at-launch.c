// Inner loops whose step is a variable visit the host's elements, upward, downward and not at all.
#include <stdio.h>

enum { T = 5, N = 30011 };
static int up[N], down[N], wide[N];

static void deal(int n, int hands, unsigned turns) {
#pragma tornado parallel
  for (int t = 0; t < hands; t++) {
    for (int i = t; i <= n - 1; i += hands)
      up[i] += i % 11 + t;
    for (int i = n - 1 - t; i >= 0; i -= hands)
      down[i] += i % 13 + t;
    for (unsigned i = t; i < (unsigned)n; i += turns)
      wide[i] += i % 7 + t;
  }
}

int main(void) {
  deal(N, T, T);
  deal(3, T, T);
  deal(0, T, T);
  deal(N - 1, 1, 1);
  unsigned long hash = 0;
  for (int i = 0; i < N; i++)
    hash = ((hash * 31 + up[i]) * 31 + down[i]) * 31 + wide[i];
  printf("%lu\n", hash);
}
