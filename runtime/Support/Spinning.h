// Waits for the threads of a team, which come within microseconds of each other.
#ifndef TORNADO_RUNTIME_SUPPORT_SPINNING_H
#define TORNADO_RUNTIME_SUPPORT_SPINNING_H

#include <atomic>
#include <ctime>
#include <thread>

#include <sys/syscall.h>
#include <unistd.h>

namespace tornado::runtime {

/// Leaves the core to its other thread, which may be the one that is waited for.
inline void relax() {
#ifdef __x86_64__
  __builtin_ia32_pause();
#endif
}

/// The C library's sleeps are cancellation points.
inline void nap(long nanoseconds) {
  const std::timespec length{0, nanoseconds};
  syscall(SYS_nanosleep, &length, nullptr);
}

/// While one lives, the runtime has threads of its own at work, and a team that waits for them
/// sleeps. To yield is not enough, since a new thread may still queue for a whole time slice.
class NeedForCores {
public:
  NeedForCores() { ++count; }
  ~NeedForCores() { --count; }
  NeedForCores(const NeedForCores &) = delete;
  NeedForCores &operator=(const NeedForCores &) = delete;

  static bool exists() { return count.load(std::memory_order_relaxed) != 0; }

private:
  static inline constinit std::atomic<unsigned> count = 0;
};

/// A wait that lasts, as for a copy or a build, leaves the cores to that work.
template <class Test> void spinUntil(Test holds) {
  constexpr unsigned turnsBeforeYielding = 200, turnsBeforeSleeping = 400;
  for (unsigned turn = 0; !holds(); turn += turn < turnsBeforeSleeping)
    if (turn == turnsBeforeSleeping)
      nap(20'000);
    else if (turn > turnsBeforeYielding)
      std::this_thread::yield();
    else
      relax();
}

} // namespace tornado::runtime

#endif
