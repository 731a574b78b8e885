// Decides at which of its shared loops an OpenMP team meets.
//
// A meeting costs more than a barrier, and is of no use at a loop that stays on the host. So a team
// with nothing on a device stops meeting. Its leader still has placement judge each loop, and calls
// the team together again when a device would have been better.
//
// OpenMP has all threads of a team reach the same shared loops in the same order, so each can count
// them by itself. They meet at the first loop beyond the horizon once that is closed, and a closed
// horizon moves only while all of them wait. Thus they agree, however far apart they are.
#ifndef TORNADO_RUNTIME_GUARDS_MEETINGPOLICY_H
#define TORNADO_RUNTIME_GUARDS_MEETINGPOLICY_H

#include <atomic>
#include <cstdint>

namespace tornado::runtime {

class MeetingPolicy {
public:
  /// It `alwaysMeets` if some loop has to run on a device whenever it can.
  explicit MeetingPolicy(bool alwaysMeets);

  /// For any thread that has passed so many loops since the last meeting, or since its region
  /// began. Returns how many more it may pass. With 0, it has to meet the others at the next.
  std::uint32_t loopsToPass(std::uint64_t passed);
  bool isMeeting() const { return horizon.load(std::memory_order_relaxed) & closed; }

  /// These come while no other thread of the team runs, and start the count of loops anew.
  void beginRegion(bool usesDevice);
  void endMeeting(bool usesDevice);

  /// For the leader, after a loop that was long enough for a device. The team can then be called
  /// together at shorter notice.
  void expectLongLoops() { stretch.store(1, std::memory_order_relaxed); }
  /// For the leader, after a loop for which a device would have saved so much.
  void callTogether(double secondsMissed);

private:
  static constexpr std::uint64_t closed = std::uint64_t(1) << 63;

  void restart(bool meets);

  const bool alwaysMeets;
  /// The meetings in a row that have to be in vain before the team goes without, and how many were.
  std::uint32_t patience, inVain = 0;
  /// These have a cache line to themselves, since all threads read them.
  alignas(64) std::atomic<std::uint64_t> horizon = closed;
  /// By how much the horizon moves next.
  std::atomic<std::uint32_t> stretch = 1;
};

} // namespace tornado::runtime

#endif
