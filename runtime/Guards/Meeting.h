#ifndef TORNADO_RUNTIME_GUARDS_MEETING_H
#define TORNADO_RUNTIME_GUARDS_MEETING_H

#include <atomic>

namespace tornado::runtime {

/// An OpenMP team at a loop that its first thread may launch for them all.
class Meeting {
public:
  /// The calling thread's own, for a team at this level of nesting.
  static Meeting &open(unsigned long digest, int level);
  /// The first thread waits here for all the others, and they wait a while for its outcome.
  void join(unsigned long digest, bool isFirst, int threads);
  bool isOutermost() const { return level <= 1; }
  bool haveAgreed() const { return !differ; }
  void tell(bool launched) {
    isDone = launched;
    isTold = true;
  }
  bool hasLaunched() const { return isDone; }

private:
  void awaitOutcome() const;

  unsigned long expected = 0;
  int level = 0;
  std::atomic<int> arrived = 0;
  std::atomic<bool> differ = false, isTold = false;
  /// A slow thread may still read it while the next meeting is opened. So only `tell` writes it.
  bool isDone = false;
};

} // namespace tornado::runtime

#endif
