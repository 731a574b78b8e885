#ifndef TORNADO_RUNTIME_RESIDENCY_CHANGELOG_H
#define TORNADO_RUNTIME_RESIDENCY_CHANGELOG_H

#include "Residency/IntervalSet.h"

#include <array>

namespace tornado::runtime {

/// Where the table of ranges has changed lately, so that a change to one array does not make every
/// loop look for its data again.
class ChangeLog {
public:
  /// Grows with each change, and is never 0.
  std::uint64_t generation() const { return next; }

  void note(ByteRange range) { latest[next++ % latest.size()] = range; }

  /// Whether nothing has changed in the range from that generation on. False if that is too long
  /// ago to tell.
  bool hasSpared(ByteRange range, std::uint64_t since) const {
    if (since == 0 || next - since > latest.size())
      return false;
    for (std::uint64_t change = since; change < next; ++change)
      if (overlap(latest[change % latest.size()], range))
        return false;
    return true;
  }

private:
  std::array<ByteRange, 32> latest{};
  std::uint64_t next = 1;
};

} // namespace tornado::runtime

#endif
