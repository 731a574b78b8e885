#include "Guards/Meeting.h"

#include "Support/Spinning.h"

#include <array>
#include <chrono>

namespace tornado::runtime {

Meeting &Meeting::open(unsigned long digest, int level) {
  // A thread may start an inner team while the outer one still reads the outcome.
  constexpr unsigned levels = 8;
  thread_local constinit std::array<Meeting, levels> meetings;
  Meeting &meeting = meetings[unsigned(level) % levels];
  meeting.expected = digest;
  meeting.level = level;
  meeting.arrived = 0;
  meeting.differ = false;
  meeting.isTold = false;
  return meeting;
}

void Meeting::join(unsigned long digest, bool isFirst, int threads) {
  if (digest != expected)
    differ = true;
  ++arrived;
  if (isFirst) {
    spinUntil([&] { return arrived == threads; });
  } else {
    awaitOutcome();
  }
}

/// In OpenMP's barrier they would spin, and keep the cores from the threads that copy the loop's
/// data. A build takes longer than this waits, and that barrier then puts them to sleep.
void Meeting::awaitOutcome() const {
  constexpr unsigned turnsBeforeYielding = 400;
  constexpr std::chrono::milliseconds longestWait(20);
  for (unsigned turn = 0; turn < turnsBeforeYielding && !isTold; ++turn)
    relax();
  auto end = std::chrono::steady_clock::now() + longestWait;
  while (!isTold && std::chrono::steady_clock::now() < end)
    std::this_thread::yield();
}

} // namespace tornado::runtime
