// RUN: %{refused} gcc %s | FileCheck %s
// RUN: %{accepted} gcc -DCURED %s
#include "../Inputs/check.h"
#include <sys/mman.h>

static void follow(const int *next, int *out, int n) {
#ifdef CURED
#pragma tornado parallel in(next[0:n])
#else
#pragma tornado parallel
#endif
  for (int i = 0; i < n; i++) {
    long at = i;
    while (next[at] >= 0)
      at = next[at];
    out[i] = at;
  }
}
// CHECK-NOT: {{.}}
// CHECK: -- run
// CHECK-NEXT: tornado: warning: loop 'follow' ({{.*}}unknown-extent.c:[[#@LINE-11]]) runs on the host:
// CHECK-SAME: the extent of 'next' at line [[#@LINE-8]] cannot be found;
// CHECK-SAME: add a clause such as in(next[0:n]) [tornado-unknown-extent]
// CHECK-NEXT: -- run with a device required
// CHECK-NEXT: tornado: error: {{.*}} [tornado-unknown-extent]

int main(void) {
  int out[N];
  int *next = mmap(0, sizeof out, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  for (int i = 0; i < N; i++)
    next[i] = i % 10 ? i - 1 : -1;
  follow(next, out, N);
  print_checksum(out, N);
}
