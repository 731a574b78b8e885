// Each chunk's maximum and its index is an accumulation that a crew can share.
// min-work-items: 1000
#include <stdio.h>
enum { N = 80000, T = 8, C = N / T };
static int a[N], at[T];
int main(void) {
  for (int i = 0; i < N; i++) a[i] = i * 37 % 10007;
#pragma tornado parallel
  for (int t = 0; t < T; t++) {
    int best = -1, where = -1;
    for (int i = t * C; i < (t + 1) * C; i++)
      if (a[i] > best) { best = a[i]; where = i; }
    at[t] = where;
  }
  printf("%d %d\n", at[0], at[T - 1]);
}
