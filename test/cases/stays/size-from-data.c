// Clearing a count of elements that comes from data costs only that block, whatever lies above it.
// max-bytes-to-device: 50000
// max-bytes-to-host: 1000
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 10000, FEW = 100 };

static void clearSome(long *marks) {
  int count = 0;
  for (int i = 0; i < FEW; i++)
    count += marks[i] % 2 == 0;
  memset(marks, 1, count * sizeof *marks);
}

int main(void) {
  long *marks = calloc(FEW, sizeof *marks);
  int *field = calloc(N, sizeof *field);
  for (int round = 0; round < 30; round++) {
#pragma tornado parallel
    for (int i = 0; i < N; i++)
      field[i] += i;
    clearSome(marks);
  }
  printf("%d %ld\n", field[N - 1], marks[0]);
  free(field);
}
