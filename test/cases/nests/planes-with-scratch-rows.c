// One loop over 18 planes is marked, and each row goes through two scratch rows: every point can have a work-item.
// min-work-items: 5832
#include <stdio.h>

enum { N = 20 };
static double u[N][N][N], r[N][N][N];

static void residual(void) {
  double faces[N], edges[N];
#pragma tornado parallel
  for (int z = 1; z < N - 1; z++)
    for (int y = 1; y < N - 1; y++) {
      for (int x = 0; x < N; x++) {
        faces[x] = u[z][y - 1][x] + u[z][y + 1][x] + u[z - 1][y][x] + u[z + 1][y][x];
        edges[x] = u[z - 1][y - 1][x] + u[z - 1][y + 1][x] + u[z + 1][y - 1][x] + u[z + 1][y + 1][x];
      }
      for (int x = 1; x < N - 1; x++)
        r[z][y][x] = 8 * u[z][y][x] - 2 * (edges[x] + faces[x - 1] + faces[x + 1]) - (edges[x - 1] + edges[x + 1]);
    }
}

int main(void) {
  for (int z = 0; z < N; z++)
    for (int y = 0; y < N; y++)
      for (int x = 0; x < N; x++) u[z][y][x] = (z * 7 + y * 3 + x * x) % 23;
  residual();
  double sum = 0;
  for (int z = 0; z < N; z++)
    for (int y = 0; y < N; y++)
      for (int x = 0; x < N; x++) sum += r[z][y][x] * (1 + (x + 2 * y + z) % 5);
  printf("%.1f\n", sum);
}
