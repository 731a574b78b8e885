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
