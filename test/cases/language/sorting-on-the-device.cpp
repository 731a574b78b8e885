// A radix sort moves no data between its passes, and its kernels have no races.
// flags: -std=c++17 -D_GLIBCXX_USE_TBB_PAR_BACKEND=0
// tornado-flags: --tornado-from=stdpar
// min-device-runs: 16
// max-bytes-to-device: 0
// max-bytes-to-host: 0
#include <algorithm>
#include <cstdio>
#include <execution>
#include <vector>

constexpr int count = 6000;

int main() {
  std::vector<unsigned> numbers(count);
#pragma tornado parallel
  for (int i = 0; i < count; i++)
    numbers[i] = i * 2654435761U;
  std::stable_sort(std::execution::par, numbers.begin(), numbers.end());
  unsigned long weighted = 0;
#pragma tornado parallel
  for (int i = 0; i < count; i++)
    weighted += (i + 1UL) * numbers[i];
  std::printf("%lu\n", weighted);
}
