// Both loops carry a dependence, and each anti-diagonal is independent.
// expect: any
// min-device-runs: 1
// tornado-flags: --tornado-auto
// min-work-items: 128
#include <stdio.h>

enum { N = 200 };
static int cost[N + 1][N + 1];

int main(void) {
  char a[N], b[N];
  unsigned seed = 1;
  for (int i = 0; i < N; i++) {
    seed = seed * 1103515245 + 12345;
    a[i] = seed >> 16 & 3, b[i] = seed >> 20 & 3;
    cost[i + 1][0] = cost[0][i + 1] = i + 1;
  }
  for (int i = 1; i <= N; i++)
    for (int j = 1; j <= N; j++) {
      int best = cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]);
      if (cost[i - 1][j] + 1 < best) best = cost[i - 1][j] + 1;
      if (cost[i][j - 1] + 1 < best) best = cost[i][j - 1] + 1;
      cost[i][j] = best;
    }
  printf("%d %d\n", cost[N][N], cost[N / 2][N / 3]);
}
