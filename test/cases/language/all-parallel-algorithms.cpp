// Each of the parallel algorithms runs on a device, and gives what the library's does.
// flags: -std=c++20 -D_GLIBCXX_USE_TBB_PAR_BACKEND=0
// tornado-flags: --tornado-from=stdpar
// min-device-runs: 60
// oclgrind: no
#include <algorithm>
#include <cstdio>
#include <execution>
#include <numeric>
#include <ranges>
#include <vector>

using std::execution::par;
using Numbers = std::vector<int>;

static Numbers a(1003), b(1003), c(2006);

static void show(const char *name, long value) {
  unsigned long hash = 0;
  for (const Numbers *numbers : {&a, &b, &c})
    for (int number : *numbers)
      hash = hash * 31 + number;
  std::printf("%s %ld %lu\n", name, value, hash);
  for (int i = 0; i < 1003; i++)
    a[i] = i * 7919 % 211 / 2 - 40, b[i] = i / 3 % 17, c[i] = c[1003 + i] = 0;
}

#define ALL(numbers) numbers.begin(), numbers.end()

static void maps() {
  auto isOdd = [](int x) { return x % 2 != 0; };
  auto indices = std::views::iota(0, 1003);
  int *first = a.data();
  std::for_each(par, ALL(indices), [first](int i) { first[i] += i; });
  show("for_each", std::for_each_n(par, b.begin(), 500, [](int &x) { x *= 3; }) - b.begin());
  show("transform", std::transform(par, ALL(a), b.begin(), c.begin(), std::minus<>()) - c.begin());
  show("copy_n", std::copy_n(par, a.data(), 99, c.data() + 5) - c.data());
  show("fill_n", std::fill_n(par, c.begin(), 1500, 7) - c.begin());
  show("generate_n", std::generate_n(par, a.begin(), 10, [] { return 4; }) - a.begin());
  std::replace(par, ALL(b), 3, -3);
  show("replace", std::replace_copy_if(par, ALL(a), c.begin(), isOdd, 0) - c.begin());
  std::reverse(par, ALL(a));
  show("reverse", std::reverse_copy(par, ALL(b), c.begin()) - c.begin());
  int local[300];
  std::transform(par, a.data(), a.data() + 300, local, [](int x) { return x * x; });
  show("stack", std::reduce(par, local, local + 300));
}

static void reductions() {
  auto isLarge = [](int x) { return x > 63; };
  show("dot", std::transform_reduce(par, ALL(a), b.begin(), 5L));
  show("most", std::reduce(par, ALL(a), -99, [](int x, int y) { return std::max(x, y); }));
  show("count", std::count(par, ALL(b), 4) + 1000 * std::count_if(par, ALL(a), isLarge));
  show("any", std::any_of(par, ALL(a), isLarge) + 2 * std::all_of(par, ALL(a), isLarge) +
                  4 * std::none_of(par, ALL(b), isLarge));
  show("find", std::find(par, ALL(b), 16) - b.begin());
  show("missing", std::find_if(par, ALL(b), isLarge) - b.begin());
  show("equal", std::equal(par, ALL(a), b.begin()) + 2 * std::equal(par, ALL(a), ALL(a)));
  show("min", std::min_element(par, a.begin() + 1, a.end()) - a.begin());
  show("max", std::max_element(par, ALL(a)) - a.begin());
}

static void scans() {
  auto square = [](int x) { return x * x; };
  show("inclusive", std::inclusive_scan(par, ALL(a), c.begin()) - c.begin());
  show("in place", std::inclusive_scan(par, ALL(a), a.begin()) - a.begin());
  show("exclusive", std::exclusive_scan(par, ALL(b), c.begin(), 3) - c.begin());
  std::transform_inclusive_scan(par, ALL(a), c.begin(), std::plus<>(), square);
  std::transform_exclusive_scan(par, ALL(a), b.begin(), 1, std::bit_xor<>(), square);
  show("transformed", 0);
}

static void filters() {
  auto isOdd = [](int x) { return x % 2 != 0; };
  show("copy_if", std::copy_if(par, ALL(a), c.begin(), isOdd) - c.begin());
  show("remove_copy", std::remove_copy(par, ALL(b), c.begin(), 5) - c.begin());
  auto end = std::remove_if(par, ALL(a), isOdd);
  std::fill(end, a.end(), 0);
  show("remove_if", end - a.begin());
  end = std::unique(par, ALL(b));
  std::fill(end, b.end(), 0);
  show("unique", end - b.begin());
  show("stable_partition", std::stable_partition(par, ALL(a), isOdd) - a.begin());
  show("partition_copy",
       std::partition_copy(par, ALL(a), c.begin(), b.begin(), isOdd).second - b.begin());
}

static void sorts() {
  std::sort(par, ALL(a));
  std::sort(par, ALL(b));
  show("merge", std::merge(par, ALL(a), ALL(b), c.begin()) - c.begin());
  std::stable_sort(par, ALL(a), [](int x, int y) { return x / 8 > y / 8; });
  show("stable_sort", 0);
}

int main() {
  show("start", 0);
  maps();
  reductions();
  scans();
  filters();
  sorts();
}
