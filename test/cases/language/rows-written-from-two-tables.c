// A row that is chosen from two tables before an inner loop may be read and written in it.
#include <stdio.h>
#include <stdlib.h>

enum { N = 50, WIDTH = 9 };

int main(void) {
  double **even = malloc(N * sizeof *even), **odd = malloc(N * sizeof *odd);
  for (int i = 0; i < N; i++) {
    even[i] = calloc(WIDTH, sizeof(double));
    odd[i] = calloc(WIDTH, sizeof(double));
    even[i][0] = i, odd[i][0] = -i;
  }
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    double *row = i % 3 ? even[i] : odd[i];
    for (int j = 1; j < WIDTH; j++)
      row[j] = row[j - 1] * 2 + j;
  }
  for (int i = 0; i < N; i++)
    printf("%g %g\n", even[i][WIDTH - 1], odd[i][WIDTH - 1]);
}
