// A crash of the translator costs only the loop that it was working on, and names its line.
// RUN: env TORNADO_FAULT_AT_LINE=14 %{refused} gcc %s | FileCheck %s
// RUN: env TORNADO_PROFILE=%t.json %t && %{totals} %t.json device_runs=2 host_runs=1
// RUN: env TORNADO_FAULT_AT_LINE=14 not tornado gcc --tornado-strict -c %s -o %t.o
// RUN: %{accepted} gcc %s
#include "../Inputs/check.h"

int main(void) {
  int out[N];
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    out[i] = i;
  print_checksum(out, N);
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    out[i] *= 3;
  print_checksum(out, N);
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    out[i] += 5;
  print_checksum(out, N);
}
// CHECK: internal-fault.c:14:{{[0-9]+}}: warning: loop 'main#2' stays on the host:
// CHECK-SAME: Tornado had an internal fault in it (Aborted) [tornado-internal-fault]
// CHECK-NOT: warning
