#ifndef TORNADO_RUNTIME_GUARDS_MEETING_H
#define TORNADO_RUNTIME_GUARDS_MEETING_H

#include <atomic>

namespace tornado::runtime {

/// An OpenMP team at a loop that its first thread may launch for them all.
class Meeting {
public:
  /// The calling thread's own, for a team at this level of nesting.
  static Meeting &open(unsigned long digest, int level);
  /// The first thread waits here for all the others.
  void join(unsigned long digest, bool isFirst, int threads);
  bool isOutermost() const { return level <= 1; }
  bool haveAgreed() const { return !differ; }

  /// Is next written when all threads have come to the next meeting, and so have read it.
  bool isDone = false;

private:
  unsigned long expected = 0;
  int level = 0;
  std::atomic<int> arrived = 0;
  std::atomic<bool> differ = false;
};

} // namespace tornado::runtime

#endif
