// A local array of variable length is offloaded, also where the length differs between iterations.
#include <stdio.h>

enum { N = 2000 };
static int out[N];

int main(int argc, char **argv) {
  int width = 11 + argc;
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    int row[width], grid[3][width];
    for (int k = 0; k < width; k++) row[k] = i + k, grid[k % 3][k] = i - k;
    out[i] = row[i % width] * grid[i % width % 3][i % width];
  }
  printf("%d\n", out[77]);
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    int length = 1 + i % 50, row[length];
    for (int k = 0; k < length; k++) row[k] = i * k;
    out[i] += row[i * 7 % length];
  }
  printf("%d %d\n", out[77], out[1999]);
}
