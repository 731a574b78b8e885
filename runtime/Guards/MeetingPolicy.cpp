#include "Guards/MeetingPolicy.h"

#include <algorithm>

namespace tornado::runtime {
namespace {

/// Moving the horizon costs each thread a cache miss, which is nothing beside so many loops. As
/// many may stay on the host after the leader has called.
constexpr std::uint32_t longestStretch = 64;
/// Enough for the tiny loops between the large ones of a time step.
constexpr std::uint32_t leastPatience = 16;

} // namespace

MeetingPolicy::MeetingPolicy(bool alwaysMeets)
    : alwaysMeets(alwaysMeets), patience(leastPatience) {}

std::uint32_t MeetingPolicy::loopsToPass(std::uint64_t passed) {
  std::uint64_t seen = horizon;
  while (seen == passed) {
    std::uint32_t length = stretch.load(std::memory_order_relaxed);
    if (horizon.compare_exchange_weak(seen, passed + length)) {
      stretch.store(std::min(2 * length, longestStretch), std::memory_order_relaxed);
      return length;
    }
  }
  return std::min<std::uint64_t>((seen & ~closed) - passed, UINT32_MAX);
}

void MeetingPolicy::restart(bool meets) {
  std::uint64_t start = meets ? closed : stretch.load(std::memory_order_relaxed);
  // A store would take the line from the other threads' caches.
  if (horizon.load(std::memory_order_relaxed) != start)
    horizon = start;
}

void MeetingPolicy::beginRegion(bool usesDevice) {
  if (usesDevice)
    inVain = 0;
  restart(usesDevice || isMeeting());
}

void MeetingPolicy::endMeeting(bool usesDevice) {
  inVain = usesDevice ? 0 : std::min(inVain + 1, patience);
  restart(alwaysMeets || inVain < patience);
}

void MeetingPolicy::callTogether(double secondsMissed) {
  // Such a loop may well come again, so a part of what it lost is spent on waiting for it.
  constexpr double share = 0.25, secondsPerMeeting = 5e-6, mostSeconds = 0.25;
  patience = leastPatience +
             std::uint32_t(std::min(share * secondsMissed, mostSeconds) / secondsPerMeeting);
  inVain = 0;
  horizon |= closed;
}

} // namespace tornado::runtime
