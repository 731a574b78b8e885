/* Copies so much that the last copies, in both directions, go through pinned memory. */
#include <stdio.h>

enum { COUNT = 2 << 20, ROUNDS = 9 };
static int values[COUNT];

int main(void) {
  for (int round = 1; round <= ROUNDS; round++) {
#pragma tornado parallel
    for (int i = 0; i < COUNT; i++)
      values[i] += round + i % 3;
    unsigned long sum = 0;
    for (int i = 0; i < COUNT; i++)
      sum += values[i]++;
    printf("%lu\n", sum);
  }
}
