// RUN: %{refused} g++ %s | FileCheck %s
// RUN: %{accepted} g++ -DCURED %s
#include "../Inputs/check.h"

#include <cstdlib>

struct Shape {
  virtual int area(int side) const = 0;
};
struct Square : Shape {
  int area(int side) const override { return std::getenv("NOTHING") ? 0 : side * side; }
};

void measure(const Shape &shape, int *out) {
#pragma tornado parallel
  for (int i = 0; i < N; i++)
#ifdef CURED
    out[i] = i * i;
#else
    out[i] = shape.area(i);
#endif
}
// CHECK: indirect-call.cpp:[[#@LINE-3]]:{{[0-9]+}}: warning: loop 'measure' stays on the host:
// CHECK-SAME: it makes a virtual call, or a call through a pointer [tornado-indirect-call]
// CHECK: indirect-call.cpp:[[#@LINE-10]]:{{[0-9]+}}: note: to offload this loop,
// CHECK-SAME: call the function by name, or pass it as a lambda to a template
// CHECK: -- run
// CHECK-NEXT: -- run with a device required
// CHECK-NEXT: tornado: error: {{.*}} [tornado-indirect-call]

int main() {
  int out[N];
  measure(Square(), out);
  print_checksum(out, N);
}
