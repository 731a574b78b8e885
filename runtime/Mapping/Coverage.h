// Proves that a scratch array passes nothing from one step of a loop to the next.
#ifndef TORNADO_RUNTIME_MAPPING_COVERAGE_H
#define TORNADO_RUNTIME_MAPPING_COVERAGE_H

#include "Mapping/LoopTree.h"

namespace tornado::runtime {

/// What one step does with a copy of its own.
struct ScratchUse {
  /// From the array's base.
  std::int64_t low = 0, high = 0;
  /// Whether the last step writes all bytes that any does.
  bool lastWritesAll = false;
};

/// Nothing unless all of the array's accesses lie in the loop, and each step writes what it reads.
std::optional<ScratchUse> findUseInStep(const LoopTree &tree, Index scratch, Index loop);

} // namespace tornado::runtime

#endif
