#include <stdio.h>

#ifndef FACTOR
#define FACTOR 1
#endif

int main(void) {
  static long squares[1000];
  long sum = 0;
  puts("started");
#pragma tornado parallel
  for (long i = 0; i < 1000; i++)
    squares[i] = FACTOR * i * i;
  for (int i = 0; i < 1000; i++)
    sum += squares[i];
  printf("sum %ld\n", sum);
}
