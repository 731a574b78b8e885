// An array that loops fill row by row grows in a few buffers, and keeps all of its rows right.
//
// RUN: tornado-cc -O1 --tornado-strict %s -o %t
// RUN: TORNADO_ZERO_COPY=0 %{offloads} %t | grep -x 'right: 128000'
// RUN: TORNADO_ZERO_COPY=0 TORNADO_LOG=plan %t 2>&1 | grep -c 'allocate' > %t.count
// RUN: test "$(cat %t.count)" -le 40
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 500, WIDTH = 256 };

static void fill(int *row, int number) {
#pragma tornado parallel
  for (int i = 0; i < WIDTH; i++)
    row[i] = number * WIDTH + i;
}

int main(void) {
  int *history = malloc(sizeof(int[ROWS][WIDTH])), right = 0;
  for (int number = 0; number < ROWS; number++) {
    fill(history + number * WIDTH, number);
    if (number % 7 == 3)
      history[(number - 2) * WIDTH] *= -1;
  }
  for (int i = 0; i < ROWS * WIDTH; i++)
    right += history[i] == (i % WIDTH == 0 && i / WIDTH % 7 == 1 && i / WIDTH + 2 < ROWS ? -i : i);
  printf("right: %d\n", right);
  free(history);
}
