// Two arguments that both print do so in gcc's order, or the loop is refused.
// expect: any
#include <stdio.h>
static int checked(int x) {
  if (x % 40 < 2)
    printf("small %d\n", x);
  return x;
}
static int minus(int a, int b) { return a - b; }
int main(void) {
  int o[100];
#pragma tornado parallel
  for (int i = 0; i < 100; i++)
    o[i] = minus(checked(i), checked(i + 1));
  printf("%d\n", o[7]);
}
