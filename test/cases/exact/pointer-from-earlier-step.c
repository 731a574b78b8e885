// A pointer that an earlier step has loaded is not the one that the same load gives now.
#include <stdio.h>
#include <stdlib.h>

enum { CHAINS = 50, ROWS = 6, WIDTH = 4 };

int main(void) {
  static int *rows[CHAINS][ROWS], zeros[WIDTH], changes[CHAINS];
  for (int i = 0; i < CHAINS * ROWS; i++) {
    int *row = rows[i / ROWS][i % ROWS] = malloc(WIDTH * sizeof(int));
    for (int k = 0; k < WIDTH; k++)
      row[k] = i * i % 17 + k;
  }
#pragma tornado parallel
  for (int chain = 0; chain < CHAINS; chain++) {
    const int *previous = zeros;
    for (int step = 0; step < ROWS; step++) {
      const int *current = rows[chain][step];
      changes[chain] += abs(current[step % WIDTH] - previous[step % WIDTH]);
      previous = current;
    }
  }
  for (int chain = 0; chain < CHAINS; chain++)
    printf("%d\n", changes[chain]);
}
