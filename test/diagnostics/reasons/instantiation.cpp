// RUN: %{refused} g++ %s | FileCheck %s
// RUN: %{accepted} g++ -DCURED %s
#include "../Inputs/check.h"

template <class Body> struct Wrapper {
  Body body;
  void operator()(int i) const { body(i); }
};

template <class Body> void forall(int n, Body body) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    body(i);
}
// CHECK: instantiation.cpp:[[#@LINE-4]]:{{[0-9]+}}: warning: loop 'forall<Wrapper<(lambda {{.*}})>>' stays on the host:
// CHECK-SAME: this instantiation cannot be told from another [tornado-instantiation]
// CHECK: instantiation.cpp:[[#@LINE-6]]:{{[0-9]+}}: note: to offload this loop,
// CHECK-SAME: give the template's argument a public name at namespace scope
// CHECK: instantiation.cpp:[[#@LINE-8]]:{{[0-9]+}}: warning: loop 'forall<Wrapper<(lambda {{.*}})>>' stays on the host:
// CHECK-SAME: this instantiation cannot be told from another [tornado-instantiation]
// CHECK: instantiation.cpp:[[#@LINE-10]]:{{[0-9]+}}: note: to offload this loop,
// CHECK-SAME: give the template's argument a public name at namespace scope
// CHECK: -- run
// CHECK-NEXT: -- run with a device required
// CHECK-NEXT: tornado: error: {{.*}} [tornado-instantiation]

int main() {
  int a[N], b[N];
  auto first = [&a](int i) { a[i] = 2 * i; };
  auto second = [&b](int i) { b[i] = 3 * i; };
#ifdef CURED
  forall(N, first);
  forall(N, second);
#else
  forall(N, Wrapper<decltype(first)>{first});
  forall(N, Wrapper<decltype(second)>{second});
#endif
  print_checksum(a, N);
  print_checksum(b, N);
}
