#ifndef TORNADO_RUNTIME_GUARDS_MEETING_H
#define TORNADO_RUNTIME_GUARDS_MEETING_H

#include <atomic>
#include <cstdint>

namespace tornado::runtime {

/// An OpenMP team at a loop that its first thread may launch for them all. A slow thread may still
/// be hearing of one loop while the meeting is opened for the next.
class Meeting {
public:
  /// The calling thread's own, for a team at this level of nesting that has no leader.
  static Meeting &atLevel(int level);

  /// For one thread, before a barrier.
  void open(unsigned long digest, int level);
  /// The first thread waits here for all the others.
  void join(unsigned long digest, bool isFirst, int threads);
  bool isOutermost() const { return level <= 1; }
  bool haveAgreed() const { return !differ; }

  void tell(bool hasLaunched);
  /// Waits for that, and returns it.
  bool hear() const;

private:
  unsigned long expected = 0;
  int level = 0;
  std::atomic<int> arrived = 0;
  std::atomic<bool> differ = false;
  /// Twice the number of times that it has been told, and 1 for a launch. Those who wait poll it.
  alignas(64) std::atomic<std::uint64_t> news = 0;
};

} // namespace tornado::runtime

#endif
