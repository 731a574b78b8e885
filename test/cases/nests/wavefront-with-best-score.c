// Smith-Waterman is a wavefront also when it keeps the best score.
// tornado-flags: --tornado-auto
// expect: any
// min-device-runs: 1
// min-work-items: 128
#include <stdio.h>
enum { N = 300 };
static int h[N + 1][N + 1];
int main(void) {
  int best = 0;
  for (int i = 1; i <= N; i++)
    for (int j = 1; j <= N; j++) {
      int s = h[i - 1][j - 1] + (i * i % 5 == j % 5 ? 2 : -1);
      if (h[i - 1][j] - 1 > s)
        s = h[i - 1][j] - 1;
      if (h[i][j - 1] - 1 > s)
        s = h[i][j - 1] - 1;
      h[i][j] = s;
      if (s > best)
        best = s;
    }
  printf("%d %d\n", best, h[N][N]);
}
