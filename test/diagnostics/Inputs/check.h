#include <stdio.h>

enum { N = 100 };

/* Prints a sum that depends on each element's value and place. */
static inline void print_checksum(const int *values, int count) {
  long sum = 0;
  for (int i = 0; i < count; i++)
    sum += (long)values[i] * (i + 1);
  printf("%ld\n", sum);
}
