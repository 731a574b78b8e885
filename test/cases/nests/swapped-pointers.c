// A parallel loop under a sequential one is spread when the two buffers are swapped by pointer.
// min-work-items: 500
#include <stdio.h>
enum { E = 5, N = 4000 };
static int u[E][N], v[E][N];
int main(void) {
  for (int i = 0; i < E * N; i++) u[i / N][i % N] = i * 37 % 1009;
#pragma tornado parallel
  for (int e = 0; e < E; e++) {
    int *p = u[e], *q = v[e];
    for (int s = 0; s < 10; s++) {
      for (int i = 1; i < N - 1; i++) q[i] = (p[i - 1] + 2 * p[i] + p[i + 1]) / 4;
      int *t = p; p = q; q = t;
    }
  }
  printf("%d %d\n", u[0][5], u[E - 1][N / 2]);
}
