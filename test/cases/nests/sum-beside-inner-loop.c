// A loop accumulates outside its inner loop. Each iteration counts once, however many work-items
// that inner loop gets.
// min-work-items: 256
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  const int rows = 6 + argc, columns = 300;
  int *weights = malloc(rows * sizeof *weights), *out = malloc(rows * columns * sizeof *out);
  for (int i = 0; i < rows; i++)
    weights[i] = i + 2;
  long sum = 1, cells = 0, mixed = 0;
  double product = 1;
#pragma tornado parallel
  for (int i = 0; i < rows; i++) {
    sum += weights[i];
    product *= weights[i];
    mixed ^= 1 << i;
    for (int j = 0; j < columns; j++) {
      out[i * columns + j] = weights[i] * j;
      cells++;
    }
  }
  printf("%ld %ld %ld %g %d\n", sum, cells, mixed, product, out[rows * columns - 1]);
  free(weights);
  free(out);
}
