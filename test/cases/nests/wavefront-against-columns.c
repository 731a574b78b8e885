// A point that needs the row above and the next column does not fit a wavefront of square tiles.
// expect: any
// tornado-flags: --tornado-auto
#include <stdio.h>

enum { N = 200 };
static unsigned cost[N + 2][N + 2];

int main(void) {
  cost[0][N / 2] = 1;
  for (int i = 1; i <= N; i++)
    for (int j = 1; j <= N; j++) cost[i][j] = cost[i - 1][j] + cost[i][j - 1] + 3 * cost[i - 1][j + 1];
  printf("%u %u\n", cost[N][N], cost[N / 2][N / 3]);
}
