// A device may deliver the results of a loop that is launched often in another way than at first.
// The results of two loops, and a late fault, must still arrive.
// expect: mixed
// fallback: failing-path
#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 3000, STEPS = 200 };

static int values[COUNT];

static long add_up(int step) {
  long sum = step;
#pragma tornado parallel
  for (int i = 0; i < COUNT; i++) {
    if (values[i] == COUNT - 1 && step == STEPS - 3)
      exit(0);
    sum += values[i] % (step + 2);
  }
  return sum;
}

int main(void) {
#pragma tornado parallel
  for (int i = 0; i < COUNT; i++)
    values[i] = i * 7 % COUNT;
  for (int step = 0; step < STEPS; step++) {
    int best = -1, place = -1;
#pragma tornado parallel
    for (int i = 0; i < COUNT; i++)
      if ((values[i] ^ step) > best) {
        best = values[i] ^ step;
        place = i;
      }
    printf("%d %d %ld\n", best, place, add_up(step));
  }
  return 1;
}
