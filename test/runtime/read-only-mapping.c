// Memory that a loop does not write may be read-only, also inside an array that it does write, and
// its neighbours may be inaccessible.
//
// RUN: tornado-cc --tornado-strict %s -o %t
// RUN: env TORNADO_ZERO_COPY=0 %{offloads} %t | FileCheck %s
// RUN: env TORNADO_ZERO_COPY=1 %{offloads} %t | FileCheck %s
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

// Three pages between two that cannot be touched.
static int *map_fenced(long page) {
  char *all = mmap(NULL, 5 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(all + page, 3 * page, PROT_READ | PROT_WRITE);
  return (int *)(all + page);
}

int main(void) {
  long page = sysconf(_SC_PAGESIZE), per_page = page / sizeof(int), n = 3 * per_page;
  int *in = map_fenced(page), *out = map_fenced(page);
  for (long i = 0; i < n; i++) {
    in[i] = i / per_page == 1 ? -1 : i;
    out[i] = 7;
  }
  mprotect(in, 3 * page, PROT_READ);
  mprotect(out + per_page, page, PROT_READ);

#pragma tornado parallel
  for (long i = 0; i < n; i++)
    if (in[i] >= 0)
      out[i] = 2 * in[i];

  long wrong = 0;
  for (long i = 0; i < n; i++)
    wrong += out[i] != (i / per_page == 1 ? 7 : 2 * i);
  // CHECK: guarded by data: 0 wrong
  printf("guarded by data: %ld wrong\n", wrong);

#pragma tornado parallel
  for (long i = 0; i < per_page; i++) {
    out[i] = out[i + per_page] + in[i];
    out[i + 2 * per_page] = -out[i + per_page];
  }

  wrong = 0;
  for (long i = 0; i < n; i++)
    wrong += out[i] != (i < per_page ? 7 + i : i < 2 * per_page ? 7 : -7);
  // CHECK-NEXT: either side: 0 wrong
  printf("either side: %ld wrong\n", wrong);
}
