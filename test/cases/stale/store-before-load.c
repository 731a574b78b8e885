// A statement that changes a pointer and then follows it reads current data, in a loop too.
#include <stdio.h>
#include <stdlib.h>

enum { N = 10000 };
struct Cursor {
  int *at;
};

static void step(int *field, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    field[i] = (field[i] * 3 + i) % 1009;
}

static int redirect(struct Cursor *written, const struct Cursor *read, int *to) {
  written->at = to;
  return read->at[5];
}

static int redirectLater(struct Cursor *written, const struct Cursor *read, int *to, int rounds) {
  int sum = 0;
  for (int i = 0; i < rounds; i++) {
    sum += read->at[6];
    written->at = to;
  }
  return sum;
}

int main(int argc, char **argv) {
  int *first = calloc(N, sizeof *first), *second = calloc(N, sizeof *second);
  struct Cursor cursor = {first}, *same = argv ? &cursor : 0;
  step(second, N);
  printf("%d\n", redirect(&cursor, same, second));
  step(first, N);
  printf("%d\n", redirectLater(&cursor, same, first, argc + 2));
}
