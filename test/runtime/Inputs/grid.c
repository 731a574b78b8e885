/* Runs a 2-D loop and a reduction on three arrays of 256 KiB, and checks all results. */
#include <stdio.h>

enum { ROWS = 128, COLUMNS = 512 };

static int grids[3][ROWS][COLUMNS];

static void lift(int (*grid)[COLUMNS], int amount) {
#pragma tornado parallel
  for (int i = 0; i < ROWS; i++)
    for (int j = 0; j < COLUMNS; j++)
      grid[i][j] += amount + 3 * i + j;
}

static long total(const int *cells, int count) {
  long sum = 0;
#pragma tornado parallel
  for (int i = 0; i < count; i++)
    sum += cells[i];
  return sum;
}

int main(void) {
#pragma tornado schedule name(rounds)
  for (int round = 0; round < 2; round++)
    for (int g = 0; g < 3; g++)
      lift(grids[g], g);
  long sum = total(&grids[2][0][0], ROWS * COLUMNS - 5);

  int wrong = 0;
  for (int g = 0; g < 3; g++)
    for (int i = 0; i < ROWS; i++)
      for (int j = 0; j < COLUMNS; j++) {
        wrong += grids[g][i][j] != 2 * (g + 3 * i + j);
        if (g == 2 && i * COLUMNS + j < ROWS * COLUMNS - 5)
          sum -= 2 * (g + 3 * i + j);
      }
  puts(wrong || sum ? "WRONG" : "exact");
  return wrong || sum;
}
