// The host compiler lays out an aligned field under -fpack-struct otherwise than Clang, and the
// glue notices.
// expect: any
// fallback: compilers-differ
// flags: -fpack-struct
#include <stdio.h>
struct Cell { char tag; int value __attribute__((aligned(4))); char rest[3]; };
static struct Cell cells[10000];
static long total(struct Cell *p, int n) {
  long sum = 0;
#pragma tornado parallel
  for (int i = 0; i < n; i++) sum += p[i].value;
  return sum;
}
int main(void) {
  for (int i = 0; i < 10000; i++) cells[i].value = i % 100;
  printf("%ld\n", total(cells, 10000));
}
