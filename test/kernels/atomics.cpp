// Each atomic operation works on global and on local memory, and gives the old value.
// RUN: %{scratch} && tornado-c++ -O2 -Wall -Werror --tornado-strict %s -o program
// RUN: %S/Inputs/everywhere ./program
// RUN: tornado translate --emit=opencl %s -o - | FileCheck %s
// CHECK-DAG: atomic_min(at, value)
// CHECK-DAG: atomic_max((local uint *)at, (uint)value)
#include <tornado/kernel.h>

#include "../Inputs/expect.h"

#include <algorithm>
#include <numeric>
#include <vector>

constexpr int items = 64, group = 16;

struct Totals {
  int sum, least, last, once, firsts;
  unsigned largest, any, all, parity;
  long difference;
  float real, leastReal;
  double precise;
};

constexpr Totals start = {0, 99, -1, -1, 0, 0, 0, ~0U, 0, 0, 0, 99, 0};

/// Returns how many came before.
static int update(Totals &totals, int id) {
  tornado_atomic_min(&totals.least, 5 - id);
  tornado_atomic_max(&totals.largest, id == 3 ? 0xf0000000U : id);
  tornado_atomic_or(&totals.any, 1U << id % 8);
  tornado_atomic_and(&totals.all, ~(1U << id % 8));
  tornado_atomic_xor(&totals.parity, id % 5 == 0);
  tornado_atomic_sub(&totals.difference, 1L << 40);
  tornado_atomic_add(&totals.real, 0.5F);
  tornado_atomic_min(&totals.leastReal, 1.0F - id);
  tornado_atomic_add(&totals.precise, 0.25);
  if (tornado_atomic_exchange(&totals.last, id) == -1)
    tornado_atomic_add(&totals.firsts, 1);
  if (tornado_atomic_compare_exchange(&totals.once, -1, id) == -1)
    tornado_atomic_add(&totals.firsts, 1);
  return tornado_atomic_add(&totals.sum, 1);
}

#pragma tornado kernel
static void inGlobalMemory(Totals &totals, int *tickets) {
  const int id = tornado_global_id(0);
  tickets[update(totals, id)] = id;
}

#pragma tornado kernel
static void inLocalMemory(Totals *results) {
  TORNADO_LOCAL Totals totals;
  if (tornado_local_id(0) == 0)
    totals = start;
  tornado_barrier();
  update(totals, tornado_local_id(0));
  tornado_barrier();
  if (tornado_local_id(0) == 0)
    results[tornado_group_id(0)] = totals;
}

static void check(const Totals &totals, int count) {
  EXPECT(totals.sum == count && totals.least == 6 - count && totals.largest == 0xf0000000U);
  EXPECT(totals.any == 0xff && totals.all == ~0xffU && totals.parity == (count + 4) / 5 % 2U);
  EXPECT(totals.difference == -(1L << 40) * count && totals.precise == 0.25 * count);
  EXPECT(totals.real == 0.5F * count && totals.leastReal == 2 - count);
  EXPECT(totals.last >= 0 && totals.last < count && totals.once >= 0 && totals.once < count);
  EXPECT(totals.firsts == 2);
}

int main() {
  Totals totals = start;
  std::vector<int> tickets(items), ids(items);
  TORNADO_LAUNCH(tornado_1d(items), tornado_1d(group),
                 inGlobalMemory(totals, tornado_out(tickets.data(), items)));
  check(totals, items);
  std::iota(ids.begin(), ids.end(), 0);
  EXPECT(std::is_permutation(ids.begin(), ids.end(), tickets.begin()));

  std::vector<Totals> results(items / group);
  TORNADO_LAUNCH(tornado_1d(items), tornado_1d(group), inLocalMemory(results.data()));
  for (const Totals &own : results)
    check(own, group);
}
