#ifndef TORNADO_RUNTIME_LAUNCH_QUIETSTREAK_H
#define TORNADO_RUNTIME_LAUNCH_QUIETSTREAK_H

#include <algorithm>
#include <cstdint>

namespace tornado::runtime {

/// Counts a thread's loops in a row that had nothing to gain from a device.
class QuietStreak {
public:
  /// Whether they are so many that the next is likely to be the same.
  bool isLong() const { return runs >= runsUntilLong; }
  void count() { ++runs; }
  /// For work that a device takes, or may soon.
  void end() {
    longestEnded = std::max(longestEnded, isLong() ? runs : 0);
    runs = 0;
  }
  /// Data had to leave a device for want of a token. That must not happen again and again.
  void regret() { runsUntilLong = std::max(runsUntilLong, 4 * longestEnded); }

private:
  std::uint64_t runs = 0, runsUntilLong = 8, longestEnded = 0;
};

} // namespace tornado::runtime

#endif
