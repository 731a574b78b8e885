// RUN: rm -rf %t.vendors && mkdir %t.vendors
// RUN: env OCL_ICD_VENDORS=%t.vendors TORNADO_DEVICE=gpu %{refused} gcc %s | FileCheck %s
// RUN: %{accepted} gcc %s
#include "../Inputs/check.h"

int main(void) {
  int out[N];
#pragma tornado parallel
  for (int i = 0; i < N; i++)
    out[i] = 3 * i;
  print_checksum(out, N);
}
// CHECK-NOT: {{.}}
// CHECK: -- run
// CHECK-NEXT: tornado: warning: loop 'main' ({{.*}}device.c:[[#@LINE-7]]) runs on the host:
// CHECK-SAME: there is no OpenCL device{{.*}} [tornado-device]
// CHECK-NEXT: -- run with a device required
// CHECK-NEXT: tornado: error: {{.*}} [tornado-device]
