// A stencil in a time loop, with the host looking on. The argument is the number of steps.
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 2000, COLUMNS = 100 };
static unsigned grids[2][ROWS * COLUMNS];

static unsigned sweep(unsigned *next, const unsigned *now) {
  unsigned sum = 0;
#pragma tornado parallel
  for (int at = COLUMNS; at < (ROWS - 1) * COLUMNS; at++) {
    next[at] = now[at - COLUMNS] + 3 * now[at] + 5 * now[at + COLUMNS];
    sum += next[at];
  }
  return sum;
}

int main(int argc, char **argv) {
  int steps = argc > 1 ? atoi(argv[1]) : 0;
  for (int at = 0; at < ROWS * COLUMNS; at++)
    grids[0][at] = at * 2654435761u >> 7;
  for (int step = 0; step < steps; step++) {
    unsigned sum = sweep(grids[(step + 1) % 2], grids[step % 2]);
    printf("%u\n", sum);
  }
  unsigned digest = 0;
  for (int at = 0; at < ROWS * COLUMNS; at++)
    digest = digest * 31 + grids[steps % 2][at];
  printf("%u\n", digest);
}
