// The host sees current data through subscripts from data, from any pointer into or past an array.
#include <stdio.h>
#include <stdlib.h>

enum { N = 10000 };
static int before[N], after[N];
struct Pair {
  int first[N], second[N];
};

static void step(int *field, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    field[i] = (field[i] * 3 + i) % 1009;
}

static long gather(const int *from, const int *places, int shift) {
  long sum = 0;
  for (int i = 0; i < 8; i++)
    sum += from[places[i] + shift];
  return sum;
}

int main(void) {
  int places[8] = {3, 9000, 17, 512, 4000, 1, 77, 9999}, local[N] = {0};
  int *heap = calloc(N, sizeof *heap), *large = calloc(100 * N, sizeof *large);
  struct Pair *pair = calloc(1, sizeof *pair);
  int *arrays[] = {before, after, local, heap, large + 50 * N, pair->second};
  for (int round = 0; round < 24; round++) {
    int *array = arrays[round % 6];
    step(array, N);
    if (round < 6)
      printf("%ld\n", gather(array, places, 0));
    else if (round < 12)
      printf("%ld\n", gather(array + N, places, -N));
    else if (round < 18)
      printf("%ld\n", gather(array + N / 2, places, -N / 2));
    else
      printf("%ld\n", gather(array - 1, places, 1));
  }
  step(pair->second, N);
  printf("%ld\n", gather((int *)pair, places, N));
}
