// A terminate handler reads what a loop wrote.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
enum { N = 4096 };
static void bump(int *a, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++) a[i] += i + 1;
}
#include <exception>
int g[N];
void dump() { printf("%d\n", g[6]); exit(0); }
int main() { std::set_terminate(dump); bump(g, N); throw 3; }
