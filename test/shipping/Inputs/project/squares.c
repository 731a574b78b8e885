#include <stdio.h>
#include <stdlib.h>

int main(void) {
  const int count = 1000;
  long *squares = malloc(count * sizeof *squares), sum = 0;
  if (!squares) return 1;
#pragma tornado parallel
  for (int i = 0; i < count; i++) {
    squares[i] = (long)i * i;
    sum += squares[i];
  }
  printf("last %ld, sum %ld\n", squares[count - 1], sum);
  free(squares);
}
