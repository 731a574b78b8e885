// gcc computes with a 48-bit field in 48 bits, so the loop stays on the host.
// expect: any
// fallback: compilers-differ
#include <stdio.h>
static struct { unsigned long stamp : 48; } start[4096], end[4096];
static unsigned long took[4096];
int main(void) {
  start[7].stamp = 0xffffffffffff, end[7].stamp = 4;
#pragma tornado parallel
  for (int i = 0; i < 4096; i++) took[i] = end[i].stamp - start[i].stamp;
  printf("%lu\n", took[7]);
  return 0;
}
