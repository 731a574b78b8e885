// A table that also keeps where its best score is gives the first such place in the order of rows,
// which is not the first in the order of diagonals.
// tornado-flags: --tornado-auto
// expect: any
#include <stdio.h>

enum { N = 300 };
static int h[N + 1][N + 1];

int main(void) {
  int best = 0, row = 0, column = 0;
  for (int i = 1; i <= N; i++)
    for (int j = 1; j <= N; j++) {
      const int near = h[i - 1][j] > h[i][j - 1] ? h[i - 1][j] : h[i][j - 1];
      h[i][j] = (i == 3 && j == 280) || (i == 9 && j == 4) ? 1000 : near / 2;
      if (h[i][j] > best)
        best = h[i][j], row = i, column = j;
    }
  printf("%d %d %d\n", best, row, column);
}
