// A filter over the pixels of a picture is a scan, and runs on the device.
// min-work-items: 100
#include <stdio.h>
enum { Y = 100, X = 300 };
static int c[Y][X], at[Y * X];
int main(void) {
  for (int i = 0; i < Y * X; i++)
    c[i / X][i % X] = i * 7 % 41;
  int n = 0;
#pragma tornado parallel
  for (int y = 0; y < Y; y++)
    for (int x = 0; x < X; x++)
      if (c[y][x] > 30)
        at[n++] = y * X + x;
  printf("%d %d\n", n, at[n - 1]);
}
