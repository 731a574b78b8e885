// Numbers of each width and sign sort as the library sorts them, at sizes around the edges of the
// radix sort's tiles. A stable sort keeps the order of zeros of both signs, and that of NaNs.
// flags: -std=c++17 -D_GLIBCXX_USE_TBB_PAR_BACKEND=0
// tornado-flags: --tornado-from=stdpar
// min-device-runs: 240
// oclgrind: no
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <execution>
#include <limits>
#include <random>
#include <vector>

using std::execution::par;

constexpr int tile = 4864, wideTile = 2944;

/// Numbers of any bits, among which are the extremes and many that are equal.
template <class T> static std::vector<T> numbers(int count) {
  using Limits = std::numeric_limits<T>;
  const T frequent[] = {Limits::lowest(), Limits::max(), Limits::infinity(), T(-1), 0};
  std::mt19937_64 random(count);
  std::vector<T> all(count);
  for (T &number : all) {
    const auto bits = random();
    std::memcpy(&number, &bits, sizeof number);
    if (random() % 4 == 0 || (!Limits::is_integer && !std::isnormal(number)))
      number = frequent[random() % 5];
  }
  return all;
}

template <class T> static void show(const char *name, const std::vector<T> &all) {
  unsigned long hash = 0;
  for (T number : all) {
    unsigned long bits = 0;
    std::memcpy(&bits, &number, sizeof number);
    hash = (hash ^ hash >> 29 ^ bits) * 0x9e3779b97f4a7c15;
  }
  std::printf("%s %zu %lu\n", name, all.size(), hash);
}

template <class T, class Order>
static void sort(const char *name, std::vector<T> all, Order order) {
  std::sort(par, all.begin(), all.end(), order);
  show(name, all);
}

static void stableSort(const char *name, std::vector<float> all) {
  std::stable_sort(par, all.data(), all.data() + all.size());
  show(name, all);
}

int main() {
  for (int count : {0, 1, tile - 1, tile, tile + 1, 3 * tile - 1, 3 * tile, 70001})
    sort("int", numbers<int>(count), std::less<>());
  for (int count : {wideTile, 2 * wideTile + 1})
    sort("unsigned long", numbers<unsigned long>(count), std::greater<>());
  sort("double", numbers<double>(3 * wideTile - 1), std::greater<double>());
  sort("signed char", numbers<signed char>(10000), std::greater<signed char>());
  sort("unsigned short", numbers<unsigned short>(10000), std::less<unsigned short>());

  // Digits in which no numbers differ get no pass.
  for (int mask : {0, 0x100, 0x7f00ff}) {
    std::vector<int> all = numbers<int>(10000);
    for (int &number : all)
      number = (number & mask) - (1 << 30);
    sort("masked", all, std::less<>());
  }

  std::vector<int> part = numbers<int>(10000);
  std::sort(par, part.begin() + 3, part.end() - 5, std::less<>());
  show("part", part);

  std::vector<float> reals = numbers<float>(10000);
  stableSort("float", reals);
  for (int i = 0; i < 10000; i += 7)
    reals[i] = -0.0F;
  stableSort("zeros", reals);
  for (int i = 0; i < 10000; i++)
    reals[i] = i % 3 ? 1 : i % 2 ? NAN : -NAN;
  stableSort("NaNs", reals);
}
