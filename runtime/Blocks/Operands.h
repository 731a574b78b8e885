#ifndef TORNADO_RUNTIME_BLOCKS_OPERANDS_H
#define TORNADO_RUNTIME_BLOCKS_OPERANDS_H

#include "Libraries/Routine.h"
#include "Residency/Residency.h"

namespace tornado::runtime {

/// One array that a call is given.
struct Argument {
  const char *name;
  const void *address;
};

/// The host's memory that a routine uses.
class Operands {
public:
  /// The arguments are in the order of the routine's operands.
  Operands(const Routine &routine, std::span<const Argument> arguments);

  /// Whether the result has bytes in common with another operand.
  bool overlap() const;
  /// In order. Operands whose extents overlap share one.
  std::vector<Segment> segments() const;
  std::vector<Placed> placesIn(std::span<const Segment> segments,
                               std::span<const Binding> bindings) const;

  /// What running on a device would copy, less what running on the host would.
  double extraBytes(const Residency &residency) const;
  /// Whether only a device has some of what the routine both reads and writes.
  bool changeOnlyCopy(const Residency &residency) const;
  void giveToHost(Residency &residency, bool mayWriteAll, const Cause &cause) const;

private:
  struct Use {
    const char *name;
    ByteRange extent;
    /// All of the extent, unless it is exact.
    IntervalSet bytes;
    bool isExact, isRead;
  };

  /// The last is written.
  std::vector<Use> uses;
};

} // namespace tornado::runtime

#endif
