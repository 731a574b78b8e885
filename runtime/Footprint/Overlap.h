// Decides whether two accesses can touch the same byte, as a bounded equation in their counters.
#ifndef TORNADO_RUNTIME_FOOTPRINT_OVERLAP_H
#define TORNADO_RUNTIME_FOOTPRINT_OVERLAP_H

#include "Footprint/Footprint.h"

namespace tornado::runtime {

enum class Collision { Never, Possible, Certain };

struct Reach {
  const Shape &shape;
  std::uintptr_t base;
  unsigned size;
  /// The number of loops around it.
  unsigned depth;
};

/// In any two iterations.
Collision meet(const Reach &a, const Reach &b);

/// In two iterations that agree in the counters outside `level`, and differ in that one.
Collision meetAcross(const Reach &a, const Reach &b, unsigned level);

/// In two iterations that agree in the first `levels` counters.
Collision meetWithin(const Reach &a, const Reach &b, unsigned levels);

/// In a nest of two, where `b` is in a later row and an earlier column than `a`.
Collision meetAgainstColumns(const Reach &a, const Reach &b);

} // namespace tornado::runtime

#endif
