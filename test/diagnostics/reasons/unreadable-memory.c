// RUN: tornado gcc --tornado-strict %s -o %t && env TORNADO_ZERO_COPY=0 %t 2>&1 | FileCheck %s
#include <sys/mman.h>

enum { GUARD = 64 << 10, USED = 3 * GUARD, PITCH = USED + GUARD };

int main(void) {
  char *pool = mmap(0, 2 * PITCH, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(pool + USED, GUARD, PROT_NONE);
  // CHECK: loop 'main' {{.*}} 'pool' has pages that cannot be read [tornado-unreadable-memory]
#pragma tornado parallel
  for (int row = 0; row < 2; row++)
    for (int i = 0; i < USED; i++)
      pool[row * PITCH + i] += 1;
}
