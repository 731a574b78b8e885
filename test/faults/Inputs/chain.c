/* Results stay on the device from loop to loop, and move there in all the ways that they can. */
#include <assert.h>
#include <stdio.h>

enum { SIDE = 80, WIDTH = 70, COUNT = SIDE * SIDE };
static int source[COUNT], result[COUNT], other[COUNT];

/* Its rows have gaps between them. */
static void add_rows(int *to, const int *from, int begin, int end) {
#pragma tornado parallel collapse(2)
  for (int row = begin; row < end; row++)
    for (int column = 0; column < WIDTH; column++)
      to[row * SIDE + column] += from[row * SIDE + column];
}

/* It can be undone, so it needs a cleared flag and a backup. */
static void add_checked(int *to, const int *from) {
#pragma tornado parallel
  for (int i = 0; i < COUNT; i++) {
    assert(from[i] >= 0);
    to[i] += from[i];
  }
}

static void print_checksum(const int *values) {
  unsigned long sum = 0;
  for (int i = 0; i < COUNT; i++)
    sum = sum * 31 + values[i];
  printf("%lu\n", sum);
}

int main(void) {
  for (int i = 0; i < COUNT; i++)
    source[i] = i % 13;
  /* The third joins two buffers, both with results. */
  add_rows(result, source, 0, 10);
  add_rows(result, source, 20, 30);
  add_rows(result, source, 0, SIDE);
  add_checked(other, result);
  add_checked(other, result);
  print_checksum(result);
  print_checksum(other);
}
