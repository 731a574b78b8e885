// A stream reads from an array that a loop wrote.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
enum { N = 4096 };
static void bump(int *a, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++) a[i] += i + 1;
}
int g[N];
int main(void) { FILE *f = fmemopen(g, sizeof g, "r"); int x[4]; bump(g, N); fread(x, 4, 4, f); printf("%d\n", x[2]); }
