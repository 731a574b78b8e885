// Small arrays are compared with snapshots after unseen code. Only those that it changed are sent
// again, also where it has restored an index array or reused a block.
// max-bytes-to-device: 60000
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 1000, STEPS = 30 };

static void *(*volatile unseen_copy)(void *, const void *, size_t) = memcpy;

int main(void) {
  int *table = malloc(4 * N * sizeof *table), *index = malloc(N * sizeof *index);
  int near[N], far[N];
  for (int i = 0; i < 4 * N; i++)
    table[i] = i * 7 % 1009;
  for (int i = 0; i < N; i++)
    near[i] = i, far[i] = 4 * N - 1 - i;
  for (int step = 0; step < STEPS; step++) {
    if (step == 25) {
      free(index);
      index = malloc(N * sizeof *index);
    }
    unseen_copy(index, step / 10 % 2 ? far : near, sizeof near);
    unseen_copy(table, table + 1, step == 15 ? sizeof *table : 0);
    long sum = 0;
#pragma tornado parallel
    for (int i = 0; i < N; i++)
      sum += (long)table[index[i]] * (i + 1);
    printf("%ld\n", sum);
  }
}
