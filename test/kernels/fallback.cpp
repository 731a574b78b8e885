// What a device cannot do, the host does, with barriers and with the program's own failures.
// RUN: %{scratch} && tornado-c++ -O2 %s -o program 2>&1 | FileCheck %s --check-prefix=BUILD
// BUILD: warning: kernel 'print' stays on the host: it calls 'printf'
// RUN: ./program print | FileCheck %s --check-prefix=PRINT
// PRINT: before 0 before 1 after 0 after 1 before 2 before 3 after 2 after 3
//
// RUN: export TORNADO_ZERO_COPY=0
// RUN: ./program huge 2>&1 | FileCheck %s --check-prefix=HUGE
// HUGE: kernel 'rotate' {{.*}} runs on the host: its groups have 8192 work-items, and {{.*}} allows
//
// RUN: %{offloads} ./program passes
// RUN: not --crash ./program asserts 2>&1 | FileCheck %s --check-prefix=ASSERT
// ASSERT: Assertion `values[own] >= 0' failed
// RUN: ./program throws | FileCheck %s --check-prefix=THROW
// THROW: caught, after 5 work-items
//
// A work-item that leaves a stated extent still comes to its group's barriers.
// RUN: ./program strays 2>&1 | FileCheck %s --check-prefix=STRAY
// RUN: %S/Inputs/simulated ./program strays 2>&1 | FileCheck %s --check-prefix=STRAY
// STRAY-NOT: {{.}}
// STRAY: {{^tornado: warning: kernel 'lookUp' .* outside what was known of 'table'.*}}
// STRAY-NOT: {{.}}
#include <tornado/kernel.h>

#include "../Inputs/expect.h"

#include <cassert>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

#pragma tornado kernel
static void print() {
  printf("before %zu ", tornado_global_id(0));
  tornado_barrier();
  printf("after %zu ", tornado_global_id(0));
}

#pragma tornado kernel
static void rotate(int *values) {
  const size_t own = tornado_global_id(0);
  assert(values[own] >= 0);
  const int next = values[(own + 1) % tornado_global_size(0)];
  tornado_barrier();
  values[own] = next;
}

#pragma tornado kernel
static void mark(std::vector<int> &values) { values.at(tornado_global_id(0)) = -1; }

#pragma tornado kernel
static void lookUp(int *values, const int *table) {
  const int found = table[static_cast<int>(values[tornado_global_id(0)] * 0.5)];
  tornado_barrier();
  values[tornado_global_id(0) ^ 1] = found;
}

int main(int, char **arguments) {
  const std::string mode = arguments[1];
  const int count = mode == "huge" ? 8192 : 16;
  const tornado_range all = tornado_1d(count);
  std::vector<int> values(count);
  std::iota(values.begin(), values.end(), 0);
  if (mode == "print") {
    TORNADO_LAUNCH(tornado_1d(4), tornado_1d(2), print());
  } else if (mode == "throws") {
    values.resize(5);
    try {
      TORNADO_LAUNCH(all, all, mark(values));
    } catch (const std::out_of_range &) {
      printf("caught, after %d work-items\n", -std::accumulate(values.begin(), values.end(), 0));
    }
  } else if (mode == "strays") {
    const std::vector<int> table = values;
    TORNADO_LAUNCH(all, all, lookUp(values.data(), tornado_in(table.data(), 4)));
    for (int at = 0; at < count; ++at)
      EXPECT(values[at] == at / 2);
  } else {
    values[3] = mode == "asserts" ? -1 : 3;
    TORNADO_LAUNCH(all, all, rotate(values.data()));
    for (int at = 0; at < count; ++at)
      EXPECT(values[at] == (at + 1) % count);
  }
}
