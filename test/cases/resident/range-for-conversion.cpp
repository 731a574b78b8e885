// A range-for converts each element with an operator that reads resident data.
#include <initializer_list>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
enum { N = 4096 };
static void bump(int *a, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++) a[i] += i + 1;
}
int g[N];
struct Probe { int *a; operator int() const { return a[3]; } };
int main() { for (int x : {Probe{g}, Probe{g}}) { bump(g, N); printf("%d\n", x); } }
