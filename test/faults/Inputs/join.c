/* The first loop's buffer has room for the whole array, and later takes in the second's. The
   array is large so that this holds with a sanitizer's red zone too. */
#include <stdio.h>

enum { COUNT = 1000000 };
static int values[COUNT];

static void raise_part(int begin, int end) {
#pragma tornado parallel
  for (int i = begin; i < end; i++)
    values[i] += i;
}

int main(void) {
  raise_part(0, COUNT - 1000);
  raise_part(COUNT - 500, COUNT);
  raise_part(0, COUNT);
  printf("%d %d\n", values[1], values[COUNT - 1]);
}
