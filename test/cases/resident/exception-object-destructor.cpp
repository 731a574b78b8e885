// The end of a handler frees an array that a loop wrote.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
enum { N = 4096 };
static void bump(int *a, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++) a[i] += i + 1;
}
#include <vector>
struct Diverged { std::vector<int> field; };
int main() {
  try { throw Diverged{std::vector<int>(N)}; }
  catch (Diverged &e) { bump(e.field.data(), N); }
  std::vector<int> next(N, 7);
  printf("%d\n", next[9]);
}
