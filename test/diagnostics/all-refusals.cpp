// All that keeps a loop on the host is reported at once, each at the user's own line, and with the
// calls that lead from there into a library.
// RUN: tornado-g++ -std=c++17 -c %s -o %t.o 2>&1 | FileCheck %s
#include <cstdlib>
#include <iostream>
#include <map>

std::map<int, int> counts;
volatile int port;

void fill(int *out, long double scale) {
#pragma tornado parallel
  for (int i = 0; i < 1000; i++) {
    // CHECK-DAG: all-refusals.cpp:[[@LINE+1]]:{{.*}} it calls 'rand', {{.*}} [tornado-synchronisation]
    out[i] = std::rand();
    // CHECK-DAG: all-refusals.cpp:[[@LINE+1]]:{{.*}} it uses 'long double' [tornado-unsupported-type]
    out[i] *= scale;
    // CHECK-DAG: all-refusals.cpp:[[@LINE+1]]:{{.*}} it uses a volatile object
    out[i] += port;
    // CHECK-DAG: all-refusals.cpp:[[@LINE+2]]:{{.*}} it calls 'std::_Rb_tree_insert_and_rebalance', whose
    // CHECK-DAG: stl_tree.h:{{[0-9]+}}: note: that is here, reached through 'operator[]', then {{.*}}'_M_insert_node'
    counts[i] = 1;
  }
}

int minus(int a, int b) { return a - b; }
int next(int &state) { return ++state; }

void draw(int *out) {
#pragma tornado parallel
  for (int i = 0; i < 1000; i++) {
    int state = i;
    // CHECK-DAG: all-refusals.cpp:[[@LINE+1]]:{{.*}} [tornado-evaluation-order]
    out[i] = minus(next(state), next(state));
    // CHECK-DAG: all-refusals.cpp:[[@LINE+1]]:{{.*}} it calls 'rand'
    out[i] += std::rand();
  }
}

int compare(const void *a, const void *b);

void sortRows(int (*rows)[9]) {
#pragma tornado parallel
  for (int i = 0; i < 1000; i++)
    // CHECK: all-refusals.cpp:[[@LINE+2]]:{{.*}} it calls 'qsort', whose
    // CHECK: note: to offload this loop, write that library function's work out in your own code
    std::qsort(rows[i], 9, sizeof(int), compare);
}
