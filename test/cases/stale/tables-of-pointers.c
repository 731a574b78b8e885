// The host sees current data through tables of pointers, also through those that it is changing.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 10000, FEW = 4, MANY = 100 };

static void step(int *field, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    field[i] = (field[i] * 3 + i) % 1009;
}

static int sum(int **rows, int count, int stride) {
  int total = 0;
  for (int i = 0; i < count; i++)
    total += rows[i * stride][7]++;
  return total;
}

static int sumWhileStoring(int **rows, int *other) {
  int total = 0;
  for (int i = 0; rows[0] && i < FEW - 1; i++) {
    total += rows[i][8];
    rows[i + 1] = other;
  }
  return total;
}

static int sumAfterCopying(int **rows, int **others, int count) {
  int total = 0;
  memcpy(rows, others, count * sizeof *rows);
  for (int i = 0; i < count; i++)
    total += rows[i][9];
  return total;
}

static void freeSome(int **rows, int count) {
  for (int i = 0; i < count; i++)
    if (i % 2)
      free(rows[i]);
}

static void freeAll(int **rows, int count) {
  for (int i = 0; i < count; i++)
    if (rows[i])
      free(rows[i]);
}

int main(int argc, char **argv) {
  int *rows[MANY], *copy[FEW], *lone = calloc(N, sizeof *lone), few = FEW + argc - 1;
  for (int i = 0; i < MANY; i++)
    rows[i] = calloc(N, sizeof **rows);
  step(rows[2], N);
  printf("%d\n", sum(rows, few, 1));
  step(rows[2], N);
  printf("%d\n", sum(rows + 6, few, -2));
  step(rows[MANY - 1], N);
  printf("%d\n", sum(rows, MANY + argc - 1, 1));
  memcpy(copy, rows, sizeof copy);
  step(lone, N);
  printf("%d\n", sumWhileStoring(copy, lone));
  step(rows[11], N);
  printf("%d\n", sumAfterCopying(copy, rows + 10, few));

  step(rows[0], N);
  step(rows[1], N);
  freeSome(rows, few);
  printf("%d\n", rows[0][5]);
  rows[1] = rows[3] = 0;
  step(rows[2], N);
  step(rows[FEW], N);
  freeAll(rows, few);
  int *fresh = calloc(N, sizeof *fresh);
  step(fresh, N);
  printf("%d %d\n", fresh[5], rows[FEW][5]);
}
