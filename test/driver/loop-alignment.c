// Loops that stay on the host are aligned, so that short ones lie within a line of the cache, unless the user has chosen otherwise.
// REQUIRES: x86-64
// RUN: tornado-gcc -O2 -S %s -o - | FileCheck %s
// RUN: tornado-gcc -O2 -falign-loops=8 -S %s -o - | FileCheck %s --check-prefix=CHOSEN
// CHECK: .p2align 6
// CHOSEN-NOT: .p2align 6
// CHOSEN: .p2align 3
// CHOSEN-NOT: .p2align 6
void scale(int n, double *values) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    values[i] *= 3;
}
