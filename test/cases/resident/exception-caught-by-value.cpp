// An exception that is caught by value is copied with what a loop wrote into it.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
enum { N = 4096 };
static void bump(int *a, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++) a[i] += i + 1;
}
struct State { int a[64]; };
int main() {
  try { throw State{}; }
  catch (State &s) {
    bump(s.a, 64);
    try { throw; } catch (State copy) { printf("%d\n", copy.a[3]); }
  }
}
