/* The device never has the only copy of anything, so every failure can be survived. */
#include <stdio.h>

enum { COUNT = 1000 };
static int values[COUNT];

int main(void) {
  for (int i = 0; i < COUNT; i++)
    values[i] = i % 17;
  for (int round = 1; round <= 2; round++) {
    long sum = 0;
#pragma tornado parallel
    for (int i = 0; i < COUNT; i++)
      sum += values[i] * round;
    printf("sum %ld\n", sum);
  }
}
