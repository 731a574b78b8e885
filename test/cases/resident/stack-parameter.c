// A loop writes a parameter that was passed on the stack.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
enum { N = 4096 };
static void bump(int *a, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++) a[i] += i + 1;
}
__attribute__((noinline)) int seventh(int a, int b, int c, int d, int e, int f, int value) {
  bump(&value, 1);
  return value + a + b + c + d + e + f;
}
int (*volatile call)(int, int, int, int, int, int, int) = seventh;
int main(void) { printf("%d\n", call(0, 0, 0, 0, 0, 0, 5)); }
