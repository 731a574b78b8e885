// Finds out, with the addresses of this run, how the iterations of a loop can get in each other's
// way.
#ifndef TORNADO_RUNTIME_FOOTPRINT_HAZARDS_H
#define TORNADO_RUNTIME_FOOTPRINT_HAZARDS_H

#include "Footprint/Footprint.h"

namespace tornado::runtime {

/// What the kernel must do where iterations may write the same element of an array.
struct Contention {
  bool isAtomic = false;
  /// Each write checks that no other iteration has made it.
  bool isClaimed = false;
};

struct Hazards {
  /// How many loops of the nest can be dimensions.
  unsigned depth = 1;
  std::vector<Contention> arrays;
};

/// Tries for `wantedDepth` dimensions. Throws Fallback if even the marked loop is unsafe.
Hazards findHazards(Footprint &footprint, Evaluator &evaluator, unsigned wantedDepth);

} // namespace tornado::runtime

#endif
