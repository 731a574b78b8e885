#include "Guards/Meeting.h"

#include "Support/SpinLock.h"

#include <array>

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
  return meeting;
}

void Meeting::join(unsigned long digest, bool isFirst, int threads) {
  if (digest != expected)
    differ = true;
  ++arrived;
  if (isFirst)
    spinUntil([&] { return arrived == threads; });
}

} // namespace tornado::runtime
