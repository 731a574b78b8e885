/* Sends an array of middling size so often that the last copies go through pinned memory. */
#include <stdio.h>

enum { COUNT = 20000, STEPS = 18 };
static int values[COUNT];

int main(void) {
  long total = 0;
  for (int step = 0; step < STEPS; step++) {
    for (int i = 0; i < COUNT; i++)
      values[i] = i ^ step * step;
#pragma tornado parallel
    for (int i = 0; i < COUNT; i++)
      total += values[i] % 1001;
  }
  printf("%ld\n", total);
}
