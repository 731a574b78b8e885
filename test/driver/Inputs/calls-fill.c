#include <stdio.h>

void fill(int *squares, int n);

int main(void) {
  static int squares[1000];
  fill(squares, 1000);
  printf("last %d\n", squares[999]);
  return 0;
}
