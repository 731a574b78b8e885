// A loop stays on the host while another thread may update its atomic object, or if it waits on one.
// expect: any
// fallback: synchronisation
// flags: -pthread
// min-host-runs: 2
#include <atomic>
#include <cstdio>
#include <thread>

static std::atomic<long> count;
static std::atomic<bool> isDone;

int main() {
  long own = 0;
  std::thread other([&] {
    for (; !isDone; own++)
      count++;
  });
#pragma tornado parallel
  for (int i = 0; i < 5000; i++)
    count += i;
  isDone = true;
  other.join();

  std::atomic_flag lock = ATOMIC_FLAG_INIT;
#pragma tornado parallel
  for (int i = 0; i < 5000; i++) {
    while (lock.test_and_set()) {
    }
    own -= i % 3;
    lock.clear();
  }
  std::printf("%ld\n", count - own);
}
