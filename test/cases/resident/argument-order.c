// gcc and Clang evaluate arguments in different orders, and the guard covers both.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
enum { N = 4096 };
static void bump(int *a, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++) a[i] += i + 1;
}
int g[N];
static unsigned state = 1;
static unsigned next(void) { return (state = state * 1103515245 + 12345) >> 16; }
static void put(int *a, unsigned at, unsigned value) { a[at % N] = value; }
static unsigned hash(void) { unsigned h = 0; for (int i = 0; i < N; i++) h = h * 31 + g[i]; return h; }
void arguments(void) { bump(g, N); put(g, next(), next()); bump(g, N); printf("arguments %u\n", hash()); }
int main(void) { arguments(); }
