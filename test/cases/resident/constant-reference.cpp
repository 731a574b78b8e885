// A reference that is bound to a global reads and writes resident data.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
enum { N = 4096 };
static void bump(int *a, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++) a[i] += i + 1;
}
int g[N];
int &alias = g[7];
int main() {
  int &r = g[5];
  bump(g, N);
  int x = r;
  alias = 1;
  bump(g, N);
  printf("%d %d\n", x, g[7]);
}
