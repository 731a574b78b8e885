// Unmarked loops whose independence depends on their arguments: each is offloaded when that holds, and
// keeps its order when it does not.
// expect: mixed
// fallback: unproved
// tornado-flags: --tornado-auto
// min-device-runs: 8
#include <stdio.h>
#include <stdlib.h>

enum { N = 64, SIZE = 3 * N * N };

static void rows(unsigned *a, int n, int pitch) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= i; j++)
      if (j % 3)
        a[i * pitch + j] = a[i * pitch + j] * 3 + i;
}

static void apart(unsigned *a, int n, int gap) {
  for (int i = 0; i < n; i++)
    if (a[i] % 5)
      a[i + gap] = a[i] * 7 + 1;
}

static void gather(unsigned *to, const unsigned *from, const int *index, int n) {
  for (int i = 0; i < n; i++)
    to[i] = from[index[i]] + 1;
}

static void tables(unsigned **a, int n) {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      if (j != 3)
        a[i][j] = a[i][j] * 5 + i;
}

static void eliminate(unsigned *a, int n) {
  for (int k = 0; k < 4; k++)
    for (int i = k + 1; i < n; i++)
      for (int j = k + 1; j < n; j++)
        a[i * n + j] -= a[i * n + k] * a[k * n + j];
}

static void report(const unsigned *a) {
  unsigned hash = 0;
  for (int i = 0; i < SIZE; i++)
    hash = hash * 1000003 + a[i];
  printf("%u\n", hash);
}

int main(void) {
  unsigned *a = malloc(SIZE * sizeof *a), *table[N], state = 1;
  int *index = malloc(N * N * sizeof *index);
  for (int i = 0; i < SIZE; i++) {
    a[i] = state = state * 1664525 + 1013904223;
    index[i % (N * N)] = (state >> 9) % (N * N);
  }
  for (int isSafe = 0; isSafe < 2; isSafe++) {
    rows(a, N, isSafe ? N : N / 2);
    apart(a, N * N, isSafe ? N * N : 100);
    gather(a + (isSafe ? N * N : 0), a, index, N * N);
    for (int i = 0; i < N; i++)
      table[i] = a + (isSafe ? i : i / 2) * N;
    tables(table, N);
    report(a);
  }
  eliminate(a, N);
  report(a);
  free(a);
  free(index);
  return 0;
}
