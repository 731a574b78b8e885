// RUN: %{refused} gcc %s | FileCheck %s
// RUN: %{accepted} gcc -DCURED %s
#include "../Inputs/check.h"

struct node {
  int value, next_index;
  struct node *next;
  int is_seen;
};

int main(void) {
  struct node nodes[N];
  int out[N];
  for (int i = 0; i < N; i++)
    nodes[i] = (struct node){i, i % 10 ? i - 1 : -1, i % 10 ? &nodes[i - 1] : NULL, 0};
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    int sum = 0;
#ifdef CURED
    for (int at = i; at >= 0; at = nodes[at].next_index)
      sum += nodes[at].value;
#else
    for (struct node *p = &nodes[i]; p; p = p->next)
      sum += p->value, p->is_seen = 1;
#endif
    out[i] = sum;
  }
  print_checksum(out, N);
}
// CHECK: untraced-pointer.c:[[#@LINE-6]]:{{[0-9]+}}: warning: loop 'main' stays on the host:
// CHECK-SAME: it writes through a pointer that is followed from one element to the next, or chosen among rows [tornado-untraced-pointer]
// CHECK: untraced-pointer.c:[[#@LINE-16]]:{{[0-9]+}}: note: to offload this loop,
// CHECK-SAME: use an index into an array instead of the pointer
// CHECK: -- run
// CHECK-NEXT: -- run with a device required
// CHECK-NEXT: tornado: error: {{.*}} [tornado-untraced-pointer]
