// A lock that all threads of a team hold at once, at nearly every guard, and that one of them
// seldom needs for itself. So readers write to no cache line that they have in common.
#ifndef TORNADO_RUNTIME_GUARDS_TEAMLOCK_H
#define TORNADO_RUNTIME_GUARDS_TEAMLOCK_H

#include "Support/Spinning.h"

#include <array>

namespace tornado::runtime {

class TeamLock {
public:
  void lock() {
    spinUntil(
        [&] { return !hasWriter.load(std::memory_order_relaxed) && !hasWriter.exchange(true); });
    for (Seat &seat : seats)
      spinUntil([&] { return seat.readers == 0; });
  }
  void unlock() { hasWriter.store(false, std::memory_order_release); }

  void lockToRead() {
    for (++ownSeat().readers; hasWriter; ++ownSeat().readers) {
      unlockAfterReading();
      spinUntil([&] { return !hasWriter.load(std::memory_order_relaxed); });
    }
  }
  void unlockAfterReading() { ownSeat().readers.fetch_sub(1, std::memory_order_release); }

private:
  struct alignas(64) Seat {
    std::atomic<unsigned> readers = 0;
  };

  /// The threads of a larger team share seats, which is only slower.
  Seat &ownSeat() {
    static constinit std::atomic<unsigned> threadsSeen = 0;
    static constinit thread_local unsigned number = 0;
    if (!number)
      number = ++threadsSeen;
    return seats[number % seats.size()];
  }

  std::array<Seat, 32> seats;
  alignas(64) std::atomic<bool> hasWriter = false;
};

} // namespace tornado::runtime

#endif
