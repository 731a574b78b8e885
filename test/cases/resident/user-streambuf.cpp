// A stream buffer of the program's own reads what a loop wrote.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
enum { N = 4096 };
static void bump(int *a, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++) a[i] += i + 1;
}
#include <ostream>
int g[N];
struct Log : std::streambuf { int overflow(int c) override { printf("%d\n", g[3]); return c; } };
int main() { Log log; std::ostream out(&log); bump(g, N); out << 1; }
