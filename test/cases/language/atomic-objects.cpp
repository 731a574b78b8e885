// The standard's atomic operations keep their meaning on a device.
// flags: -std=c++20
#include <atomic>
#include <cstdio>
#include <vector>

int main() {
  const int n = 5000;
  std::atomic<long> sum{5};
  std::atomic<int> highest{-1}, tail{0}, winners{0};
  std::atomic<bool> isSeen{false};
  std::atomic<double> real{0};
  std::vector<std::atomic<int>> owner(100);
  std::vector<int> queue(n), bins(16);
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    sum += i;
    real.fetch_add(0.5);
    std::atomic_ref<int>(bins[i * 7 % 16])--;
    if (i == 77)
      isSeen = true;
  }
#pragma tornado parallel
  for (int i = 0; i < n; i++) {
    int value = i * 37 % 1009;
    for (int old = highest.load(); old < value && !highest.compare_exchange_weak(old, value);) {
    }
    if (owner[i % 100].exchange(1) == 0)
      ++winners;
    if (value % 3 == 0)
      queue[tail++] = value;
  }
  long queued = 0;
  for (int value : queue)
    queued += value;
  std::printf("%ld %g %d %d %d %d %d %ld\n", sum.load(), real.load(), bins[3], int(isSeen),
              highest.load(), winners.load(), tail.load(), queued);
}
