// After a loop, signgam has the sign that its last call of lgamma found.
// expect: any
#include <math.h>
#include <stdio.h>

enum { N = 1000 };
static double x[N], sizes[N];

static void fill(void) {
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    sizes[i] = lgamma(x[i]);
}

int main(void) {
  for (int i = 0; i < N; i++)
    x[i] = i < N - 1 ? 2.5 : -0.5;
  fill();
  printf("%.5f %d\n", sizes[N - 1], signgam);
  return 0;
}
