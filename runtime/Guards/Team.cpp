// The meeting of an OpenMP team at a loop that its first thread may launch for them all.
#include "tornado/runtime.h"

#include <array>
#include <atomic>
#include <functional>
#include <string_view>
#include <thread>

namespace {

struct Meeting {
  unsigned long digest = 0;
  std::atomic<int> arrived = 0;
  std::atomic<bool> differ = false;
  /// Is next written when all threads have come to the next meeting, and so have read it.
  int isDone = 0;
};

} // namespace

void *tornado_open_team(unsigned long digest, int level) {
  // A thread may start an inner team while the outer one still reads the outcome.
  constexpr unsigned levels = 8;
  thread_local constinit std::array<Meeting, levels> meetings;
  Meeting &meeting = meetings[unsigned(level) % levels];
  meeting.digest = digest;
  meeting.arrived = 0;
  meeting.differ = false;
  return &meeting;
}

int tornado_join_team(void *team, unsigned long digest, int thread, int threads) {
  Meeting &meeting = *static_cast<Meeting *>(team);
  if (digest != meeting.digest)
    meeting.differ = true;
  ++meeting.arrived;
  if (thread != 0)
    return 0;
  constexpr unsigned turnsBeforeYielding = 2000;
  for (unsigned turn = 0; meeting.arrived != threads; ++turn)
    if (turn > turnsBeforeYielding)
      std::this_thread::yield();
  return meeting.differ ? TORNADO_THREADS_DIFFER : TORNADO_WANTED;
}

void tornado_tell_team(void *team, int is_done) { static_cast<Meeting *>(team)->isDone = is_done; }

int tornado_hear_team(void *team, tornado_frame *) { return static_cast<Meeting *>(team)->isDone; }

unsigned long tornado_digest(unsigned long digest, const void *bytes, unsigned long size) {
  constexpr unsigned long multiplier = 0x9e3779b97f4a7c15;
  return (digest ^ digest >> 29) * multiplier +
         (bytes ? std::hash<std::string_view>()({static_cast<const char *>(bytes), size}) : size);
}
