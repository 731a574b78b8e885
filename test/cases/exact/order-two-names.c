// Arguments that change one variable under two names keep the loop on the host.
// expect: any
// fallback: evaluation-order
#include <stdio.h>
static int next(int *state) { return *state = *state * 5 + 1; }
static int less(int x, int y) { return x - y; }
static int a[4096];
int main(void) {
#pragma tornado parallel
  for (int i = 0; i < 4096; i++) {
    int state = i, *same = &state;
    a[i] = less(next(same), next(&state));
  }
  printf("%d\n", a[7]);
  return 0;
}
