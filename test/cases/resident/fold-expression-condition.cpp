// A fold expression as a condition gets its guard.
// flags: -std=c++17
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
enum { N = 4096 };
static void bump(int *a, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++) a[i] += i + 1;
}
int g[N];
template <class... A> void each(A... a) { bump(g, N); if ((a[1] && ...)) g[2] = 0; }
int main() { each(g); each(g, g); printf("%d\n", g[2]); }
