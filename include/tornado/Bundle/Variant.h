#ifndef TORNADO_BUNDLE_VARIANT_H
#define TORNADO_BUNDLE_VARIANT_H

#include "tornado/Bundle/Expression.h"

#include <vector>

namespace tornado::bundle {

/// What a variant needs, and only a launch can tell. VariantText.cpp puts each into words.
enum class Precondition : std::uint8_t {
  DistinctArrays,
  NeverUndone,
  CrewCanGiveUp,
  NarrowCounters,
  NarrowSteps,
  MembersOwnElements,
  PointsOwnElements,
  WholeLoop,
  NoPartialSums,
  Last = NoPartialSums
};

/// One way to run a loop, with a source of its own that follows the kernel's prelude.
struct Variant {
  /// VariantText.cpp has their names, and says what each does.
  enum class Kind : std::uint8_t {
    Fine,
    Lanes,
    Spans,
    Crews,
    Coarse,
    CoarseLanes,
    Squares,
    Sweep,
    Tiles,
    CoarseTiles,
    Phases,
    Scan,
    CoarseScan,
    Wavefront,
    CoarseWavefront,
    Explicit,
    Tracer,
    Last = Tracer
  };
  Kind kind = Kind::Fine;
  /// How many loops of the nest it takes as dimensions, or 0 if it serves for any number.
  unsigned depth = 0;
  std::vector<Precondition> preconditions{};
  /// Its source, as indices into the kernel's pieces.
  std::vector<Index> pieces{};
};

} // namespace tornado::bundle

#endif
