// A GPU's vendor decides how wide its crews are, and never what they compute.
//
// RUN: %{scratch} && tornado-cc -O1 --tornado-strict %s -o rows
// RUN: cc -O1 %s -o plain && ./plain > expected && export TORNADO_DEVICE=gpu TORNADO_LOG=kernels
// RUN: env FAULTY_POSE='gpu amd' ./rows 2> amd | diff expected -
// RUN: env FAULTY_POSE='gpu intel' ./rows 2> intel | diff expected -
// RUN: grep 'a crew of 64' amd && grep 'a crew of 16' intel
#include <stdio.h>

enum { ROWS = 8, COLUMNS = 12 };
static int grid[ROWS][COLUMNS], mixed[ROWS][COLUMNS];

int main(void) {
  for (int i = 0; i < ROWS * COLUMNS; i++)
    grid[i / COLUMNS][i % COLUMNS] = i * i % 97;
#pragma tornado parallel
  for (int row = 0; row < ROWS; row++) {
    int doubled[COLUMNS];
    for (int column = 0; column < COLUMNS; column++)
      doubled[column] = 2 * grid[row][column];
    for (int column = 0; column < COLUMNS; column++)
      mixed[row][column] = doubled[column] - doubled[COLUMNS - 1 - column];
  }
  for (int i = 0; i < ROWS * COLUMNS; i++)
    printf("%d\n", mixed[i / COLUMNS][i % COLUMNS]);
}
