// Blocks that grow by realloc keep their contents on the device, and a small buffer may stand in
// for a block.
#include <stdio.h>
#include <stdlib.h>

enum { N = 70 };

int main(void) {
  static long grown[N], chosen[N];
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    int room = 0, *numbers = NULL;
    char *marks = malloc(1);
    for (int k = 0; k <= i; k++) {
      if (k == room) {
        room = 2 * room + 1;
        numbers = realloc(numbers, room * sizeof *numbers);
        marks = realloc(marks, room);
      }
      numbers[k] = k * i, marks[k] = k % 5;
    }
    numbers = realloc(numbers, (i / 2 + 1) * sizeof *numbers);
    for (int k = 0; k <= i / 2; k++)
      grown[i] += numbers[k] * marks[i - k];
    free(numbers);
    free(marks);
  }
  printf("%ld\n", grown[N - 1]);
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    int small[8], *numbers = i < 8 ? small : malloc((i + 1) * sizeof *numbers);
    for (int k = 0; k <= i; k++)
      numbers[k] = k * i;
    chosen[i] = numbers[i / 2];
    if (numbers != small)
      free(numbers);
  }
  for (int i = 0; i < N; i++)
    printf("%ld %ld\n", grown[i], chosen[i]);
}
