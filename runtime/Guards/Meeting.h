#ifndef TORNADO_RUNTIME_GUARDS_MEETING_H
#define TORNADO_RUNTIME_GUARDS_MEETING_H

#include <atomic>
#include <cstdint>
#include <optional>

namespace tornado::runtime {

/// An OpenMP team at a loop that its first thread may launch for them all. A slow thread may still
/// be hearing of one loop while the meeting is opened for the next.
class Meeting {
public:
  /// The calling thread's own, for a team at this level of nesting that has no leader.
  static Meeting &atLevel(int level);

  /// For one thread, before a barrier.
  void open(unsigned long digest, int level);
  /// Whether the calling thread has the variables with which it was opened.
  bool join(unsigned long digest);
  /// For one that has not, before it arrives: the digest of its launch, if it has one.
  void dissent(std::optional<std::uint64_t> launch);
  void arrive() { ++arrived; }
  void awaitAll(int threads) const;
  bool isOutermost() const { return level <= 1; }
  bool haveAgreed() const { return dissenting == nobody; }
  /// Whether all who dissent would make this launch too.
  bool wouldAllMake(std::optional<std::uint64_t> launch) const;

  void tell(bool hasLaunched);
  /// Waits for that, and returns it.
  bool hear() const;

private:
  static constexpr std::uint64_t nobody = 0, several = 1;

  unsigned long expected = 0;
  int level = 0;
  std::atomic<int> arrived = 0;
  /// One of those two, or the digest that all who dissent have given.
  std::atomic<std::uint64_t> dissenting = nobody;
  /// Twice the number of times that it has been told, and 1 for a launch. Those who wait poll it.
  alignas(64) std::atomic<std::uint64_t> news = 0;
};

} // namespace tornado::runtime

#endif
