#include <stdio.h>

static int squares[1000];

int main(void) {
  int i;
#pragma tornado parallel
  for (i = 0; i < 1000; i++)
    squares[i] = i * i;
  printf("last %d\n", squares[999]);
  return 0;
}
