// Memory that a library call returns is current after a loop in the same statement.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 10000 };

static void step(int *field, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    field[i] = (field[i] * 3 + i) % 1009;
}

int main(void) {
  int *field, value;
  value = (field = valloc(N * sizeof *field), memset(field, 0, N * sizeof *field), step(field, N),
           field[77]);
  printf("%d\n", value);
  free(field);
}
