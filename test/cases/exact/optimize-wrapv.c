// A loop under `#pragma GCC optimize("wrapv")`, which Clang ignores, stays on the host.
// expect: any
// fallback: compilers-differ
#pragma GCC optimize("wrapv")
#include <limits.h>
#include <stdio.h>
static int a[4096];
__attribute__((no_sanitize("undefined"))) int main(void) {
  a[7] = INT_MAX;
  int overflows = 0;
#pragma tornado parallel
  for (int i = 0; i < 4096; i++) overflows += a[i] + 1 < a[i];
  printf("%d\n", overflows);
  return 0;
}
