// RUN: tornado g++ --tornado-report -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: tornado translate --report %s -o %t.cpp 2>&1 | FileCheck %s
//
// The report is not given unasked, and does not change the object.
// RUN: tornado g++ -c %s -o %t.quiet.o 2>&1 | count 0
// RUN: cmp %t.o %t.quiet.o
#include <cassert>

void arrays(const float *in, float *out, float *both, int n) {
// CHECK: report.cpp:[[#@LINE+1]]:1: remark: loop 'arrays' has a kernel, parallel in 1 dimension{{$}}
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    out[i] = in[i];
    both[i] *= in[i];
  }
// CHECK-DAG: note: 'in' is read{{$}}
// CHECK-DAG: note: 'out' is written{{$}}
// CHECK-DAG: note: 'both' is read and written{{$}}
}

float scalars(const float *x, int n) {
  float sum = 0, top = 0, scratch, last = 0;
// CHECK: report.cpp:[[#@LINE+1]]:1: remark: loop 'statistics' has a kernel
#pragma tornado parallel name(statistics)
  for (int i = 0; i < n; i++) {
    scratch = x[i] * x[i];
    sum += scratch;
    if (scratch > top)
      top = scratch;
    last = x[i];
  }
// CHECK-DAG: note: 'sum' is a reduction by +
// CHECK-DAG: note: 'top' is a reduction by max
// CHECK-DAG: note: 'scratch' is private{{$}}
// CHECK-DAG: note: 'last' is private, and keeps
  return sum + top + last;
}

void nests(int *a, int rows, int columns) {
// CHECK: report.cpp:[[#@LINE+1]]:1: remark: loop 'nests' has a kernel, parallel in 2 dimensions{{$}}
#pragma tornado parallel collapse(2)
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++)
      a[i * columns + j] = i + j;

// CHECK: report.cpp:[[#@LINE+2]]:1: remark: loop 'nests#2' has a kernel, parallel in 1 dimension,
// CHECK-SAME: or in 2 if its inner loops prove independent at launch
#pragma tornado parallel
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < columns; j++) {
      assert(a[i * columns + j] >= 0);
      a[i * columns + j] *= 2;
    }
// CHECK: note: if an iteration fails, the host runs the loop again
}

template <class T> void fill(T *a, int n) {
// CHECK-DAG: report.cpp:[[#@LINE+2]]:1: remark: loop 'fill<int>' has a kernel
// CHECK-DAG: report.cpp:[[#@LINE+1]]:1: remark: loop 'fill<double>' has a kernel
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    a[i] = T(i) / 2;
}
template void fill(int *, int);
template void fill(double *, int);
