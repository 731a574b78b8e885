// RUN: %{refused} gcc %s | FileCheck %s
#include "../Inputs/check.h"
#include <stdlib.h>

int main(void) {
  int out[N], *table = malloc(sizeof out);
  for (int i = 0; i < N; i++)
    table[i] = i * 37 % N;
#pragma tornado parallel in(table[0:N / 2])
  for (int i = 0; i < N; i++)
    out[i] = table[table[i / 2]];
  print_checksum(out, N);
  free(table);
}
// CHECK-NOT: {{.}}
// CHECK: -- run
// CHECK-NEXT: tornado: warning: loop 'main' ({{.*}}unknown-extent-in-kernel.c:[[#@LINE-8]]) runs on the host:
// CHECK-SAME: a subscript went outside what was known of 'table';
// CHECK-SAME: if it is right, give the extent in an 'in' or 'inout' clause [tornado-unknown-extent]
// CHECK-NEXT: -- run with a device required
// CHECK-NEXT: tornado: error: {{.*}} [tornado-unknown-extent]
