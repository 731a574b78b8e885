// Guard pages between rows are never read.
// expect: any
#include <stdio.h>
#include <sys/mman.h>
enum { ROWS = 8, USED = 4096, PITCH = USED + 1024 };
int main(void) {
  int *pool = mmap(0, ROWS * PITCH * sizeof *pool, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  for (int row = 0; row < ROWS; row++) mprotect(pool + row * PITCH + USED, 4096, PROT_NONE);
#pragma tornado parallel
  for (int row = 0; row < ROWS; row++)
    for (int i = 0; i < USED; i++) pool[row * PITCH + i] += row;
  printf("%d\n", pool[3 * PITCH]);
  return 0;
}
