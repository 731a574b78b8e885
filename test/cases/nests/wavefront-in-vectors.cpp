// A table of vector<vector<int>> runs as a wavefront.
// tornado-flags: --tornado-auto
// expect: any
// min-device-runs: 1
// min-work-items: 128
#include <stdio.h>
#include <algorithm>
#include <vector>
int main() {
  int n = 300;
  std::vector<std::vector<int>> d(n + 1, std::vector<int>(n + 1));
  for (int i = 1; i <= n; i++)
    for (int j = 1; j <= n; j++)
      d[i][j] = i * i % 5 == j % 5 ? d[i - 1][j - 1] + 1 : std::max(d[i - 1][j], d[i][j - 1]);
  printf("%d\n", d[n][n]);
}
