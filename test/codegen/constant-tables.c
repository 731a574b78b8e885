// A constant table is part of the kernel, and needs no buffer. One that the program can change is
// passed at each launch.
//
// RUN: %{kernels} | FileCheck %s

static const int primes[5] = {2, 3, 5, 7, 11};
int offsets[4] = {0x51, 0x52, 0x53, 0x54};

static int weight(int i) {
  static const short weights[4] = {10, -20, 30, 47};
  return weights[i & 3];
}

// CHECK-LABEL: // fixed,
// CHECK: #define BUFFERS {{.*}} buffer0{{$}}
// CHECK: constant uint [[PRIMES:[a-z0-9_]*primes_?]][] = {
// CHECK-NEXT: 0x2, 0x3, 0x5, 0x7, 0xb,
// CHECK: constant ushort [[WEIGHTS:[a-z0-9_]*weights_?]][] = {
// CHECK-NEXT: 0xa, 0xffec, 0x1e, 0x2f,
// CHECK: void iteration(
// CHECK-DAG: [[PRIMES]]
// CHECK-DAG: [[WEIGHTS]]
// CHECK: kernel void run(
void fixed(int n, int *out) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    out[i] = primes[i % 5] * weight(i);
}

// CHECK-LABEL: // changeable,
// CHECK-NOT: 0x51
// CHECK: void iteration({{.*}} global i32 *RESTRICT offsets
void changeable(int n, int *out) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    out[i] = offsets[i & 3];
}
