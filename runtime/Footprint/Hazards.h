// Finds out, with the addresses of this run, how the iterations of a loop can get in each other's
// way.
#ifndef TORNADO_RUNTIME_FOOTPRINT_HAZARDS_H
#define TORNADO_RUNTIME_FOOTPRINT_HAZARDS_H

#include "Footprint/Footprint.h"

#include <set>

namespace tornado::runtime {

/// What the kernel must do where iterations may write the same element of an array.
struct Contention {
  bool isAtomic = false;
  /// Each write checks that no other iteration has made it.
  bool isClaimed = false;
};

using ArrayPairs = std::set<std::pair<Index, Index>>;

struct Hazards {
  /// How many loops of the nest can be dimensions.
  unsigned depth = 1;
  std::vector<Contention> arrays;
  /// The arrays of rows that may lead to one written row, each pair in both orders. Nothing if
  /// written rows overlap in any other way than by having one pointer in one iteration.
  std::optional<ArrayPairs> sameRows{};
};

/// Tries for `wantedDepth` dimensions. Throws Fallback if even the marked loop is unsafe.
Hazards findHazards(Footprint &footprint, Evaluator &evaluator, unsigned wantedDepth);

} // namespace tornado::runtime

#endif
