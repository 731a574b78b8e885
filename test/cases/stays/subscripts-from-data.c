// A subscript from data costs only the array that it is used on, and no other of that type.
// max-bytes-to-device: 50000
// max-bytes-to-host: 50000
#include <stdio.h>
#include <stdlib.h>

enum { N = 10000 };

static void step(int *field, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    field[i] = (field[i] * 3 + i) % 1009;
}

static void tally(int *bins, const int *labels, int n) {
  for (int i = 0; i < n; i++)
    bins[labels[i]]++;
}

int main(void) {
  int *field = calloc(N, sizeof *field), *bins = calloc(4, sizeof *bins), labels[] = {3, 1, 3, 0};
  for (int round = 0; round < 30; round++) {
    step(field, N);
    tally(bins, labels, 4);
  }
  printf("%d %d\n", field[N - 1], bins[3]);
}
