// Scratch that the host reads afterwards holds the last iteration's values, and keeps the elements
// that no iteration writes. Scratch that passes values from row to row keeps the rows in order.
// min-work-items: 256
#include <stdio.h>

enum { PLANES = 8, ROWS = 5, N = 100 };
static int cells[PLANES][ROWS][N];

static void shift(int *row) {
#pragma tornado parallel
  for (int p = 0; p < PLANES; p++)
    for (int r = 0; r < ROWS; r++) {
      for (int i = 0; i < N; i++) row[2 * i] = cells[p][r][i] + p;
      for (int i = 0; i < N; i++) cells[p][r][i] = row[2 * (N - 1 - i)];
    }
}

static void accumulate(void) {
#pragma tornado parallel
  for (int p = 0; p < PLANES; p++) {
    int above[N];
    for (int i = 0; i < N; i++) above[i] = i;
    for (int r = 0; r < ROWS; r++) {
      for (int i = 0; i < N; i++) cells[p][r][i] += above[N - 1 - i];
      for (int i = 0; i < N; i++) above[i] = cells[p][r][i] % 17;
    }
  }
}

int main(void) {
  int row[2 * N];
  for (int i = 0; i < 2 * N; i++) row[i] = -i;
  for (int i = 0; i < PLANES * ROWS * N; i++) cells[i / (ROWS * N)][i / N % ROWS][i % N] = i * 7 % 31;
  shift(row);
  accumulate();
  unsigned long hash = 0;
  for (int i = 0; i < PLANES * ROWS * N; i++) hash = hash * 31 + cells[i / (ROWS * N)][i / N % ROWS][i % N];
  for (int i = 0; i < 2 * N; i++) hash = hash * 31 + row[i];
  printf("%lu\n", hash);
}
