// A perfect nest whose middle loop accumulates: the loop under that one still gets work-items.
// min-work-items: 2048
#include <stdio.h>
#include <stdlib.h>

static void multiply(float *out, const float *left, const float *right, int rows, int depth,
                     int columns) {
#pragma tornado parallel
  for (int block = 0; block < rows / 6; block++)
    for (int i = 0; i < 6; i++)
      for (int k = 0; k < depth; k++)
        for (int j = 0; j < columns; j++)
          out[(block * 6 + i) * columns + j] +=
              left[(block * 6 + i) * depth + k] * right[k * columns + j];
}

int main(void) {
  const int rows = 24, depth = 19, columns = 150;
  float *out = calloc(rows * columns, sizeof *out), *left = malloc(rows * depth * sizeof *left),
        *right = malloc(depth * columns * sizeof *right);
  for (int i = 0; i < rows * depth; i++)
    left[i] = i % 5 - 2;
  for (int i = 0; i < depth * columns; i++)
    right[i] = i % 7;
  multiply(out, left, right, rows, depth, columns);
  double sum = 0;
  for (int i = 0; i < rows * columns; i++)
    sum += out[i] * (i % 11);
  printf("%g %g %g\n", out[0], out[rows * columns - 1], sum);
  free(out);
  free(left);
  free(right);
}
