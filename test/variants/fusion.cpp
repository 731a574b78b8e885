// Neighbouring loops run as one kernel where a launch proves that safe, and else one by one.
// RUN: %{scratch} && g++ -O2 %s -o plain && ./plain > expected
// RUN: tornado-g++ -O2 --tornado-strict %s -o fused
// RUN: export TORNADO_LOG=kernels TORNADO_ZERO_COPY=0
// RUN: %{offloads} ./fused 2> log | diff expected - && FileCheck %s < log
//
// A setting for one of the loops keeps them apart, and the profile counts each either way.
// RUN: TORNADO_SET='chain#2.scheme=fine' %{offloads} ./fused 2> log | diff expected -
// RUN: FileCheck %s --check-prefix=APART < log
// APART-NOT: loop 'chain{{.*}} fused
// RUN: TORNADO_DEVICE=cpu TORNADO_LOG= TORNADO_PROFILE=1 ./fused 2>&1 | FileCheck %s --check-prefix=COUNTS
// COUNTS: chain#3 [<int>]{{ +[^ ]+ +}}2{{ +}}0
#include <cstdio>
#include <vector>

constexpr int n = 3000, side = 50;

template <class T> static long chain(T *a, T *b, const T *c) {
  long sum = 0;
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    a[i] = 2 * a[i] + i;
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    b[i] = c[i] - 1;
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    sum += b[i] * (i % 7);
  return sum;
}

static void planes(int *a, int *b, const int *c) {
#pragma tornado parallel
  for (int i = 0; i < side; i++)
    for (int j = 0; j < side - 1; j++)
      a[i * side + j] += i - j;
#pragma tornado parallel
  for (int i = 0; i < side; i++)
    for (int j = 0; j < side - 1; j++)
      b[i * side + j] = 3 * c[i * side + j];
}

static int passes(int *a) {
  int last = 0;
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    last = a[i];
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    a[i] += last;
  return a[5];
}

int main() {
  std::vector<int> a(n + 1, 1), b(n);
  // CHECK: loop 'chain<int>'{{.*}} fused with 2 more runs
  std::printf("%ld\n", chain(a.data(), b.data(), a.data()));
  // CHECK-NEXT: loop 'chain<int>' ({{.*}}) runs
  // CHECK-NEXT: loop 'chain#2<int>'
  // CHECK-NEXT: loop 'chain#3<int>'
  std::printf("%ld\n", chain(a.data(), b.data(), a.data() + 1));

  // CHECK-NEXT: loop 'planes'{{.*}} fused with 1 more runs
  planes(a.data(), b.data(), a.data());
  // The second loop needs the next element of the same row.
  // CHECK-NEXT: loop 'planes' ({{.*}}) runs
  // CHECK-NEXT: loop 'planes#2'
  planes(a.data(), b.data(), a.data() + 1);
  // CHECK-NEXT: loop 'passes' ({{.*}}) runs
  // CHECK-NEXT: loop 'passes#2'
  std::printf("%d %d\n", b[7 * side + 9], passes(a.data()));
}
