// A loop over a type with gcc's scalar_storage_order, which Clang ignores, stays on the host.
// expect: any
// fallback: compilers-differ
#include <stdio.h>
struct __attribute__((scalar_storage_order("big-endian"))) record { unsigned value; };
static struct record records[4096];
int main(void) {
  for (int i = 0; i < 4096; i++) records[i].value = 1;
  unsigned long sum = 0;
#pragma tornado parallel
  for (int i = 0; i < 4096; i++) sum += records[i].value;
  printf("%lu\n", sum);
  return 0;
}
