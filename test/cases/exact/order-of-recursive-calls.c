// Two recursive calls as arguments that advance one cursor give gcc's result, or the loop is
// refused.
// expect: any
#include <stdio.h>
static int minus(int a, int b) { return a - b; }
static int eval(const char **p) {
  int c = *(*p)++;
  return c == '-' ? minus(eval(p), eval(p)) : c - '0';
}
int main(void) {
  static char text[4][8] = {"-93", "-1-93", "--521", "7"};
  int o[4];
#pragma tornado parallel
  for (int i = 0; i < 4; i++) {
    const char *p = text[i];
    o[i] = eval(&p);
  }
  for (int i = 0; i < 4; i++)
    printf("%d\n", o[i]);
}
