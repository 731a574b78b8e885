#include <stdlib.h>

/* Runs a marked loop, and tells whether its array and its reduction are right. */
static int work(long seed) {
  long count = 1000 + seed, sum = 0, expected = 0, *values = malloc(count * sizeof *values);
#pragma tornado parallel
  for (long i = 0; i < count; i++) {
    values[i] = i * seed;
    sum += i ^ seed;
  }
  int right = 1;
  for (long i = 0; i < count; i++) {
    right &= values[i] == i * seed;
    expected += i ^ seed;
  }
  free(values);
  return right && sum == expected;
}
