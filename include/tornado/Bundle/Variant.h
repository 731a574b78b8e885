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
  IterationsKeepApart,
  EarlyLoadsAreSafe,
  WholeLoop,
  NoPartialSums,
  LongAtomics,
  Processor,
  Last = Processor
};

/// One way to run a loop, with a source of its own that follows the kernel's prelude.
struct Variant {
  /// VariantText.cpp says what each does.
  enum class Kind : std::uint8_t {
    Fine,
    Lanes,
    Spans,
    Crews,
    Lookahead,
    Coarse,
    CoarseLanes,
    Squares,
    Sweep,
    Tiles,
    CoarseTiles,
    Phases,
    Stages,
    Scan,
    ChainedScan,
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

/// For each kind. Those before `explicit` can be asked for by a setting.
constexpr const char *variantNames[] = {
    "fine",         "lanes",   "spans",        "crews",       "lookahead",    "coarse",
    "coarse-lanes", "squares", "sweep",        "tiles",       "coarse-tiles", "phases",
    "stages",       "scan",    "chained-scan", "coarse-scan", "wavefront",    "coarse-wavefront",
    "explicit",     "tracer"};
static_assert(std::size(variantNames) == std::size_t(Variant::Kind::Last) + 1);

/// Whether it is made for a processor's cores, and not for work-groups.
constexpr bool isCoarse(Variant::Kind kind) {
  using enum Variant::Kind;
  return (kind >= Coarse && kind <= Sweep) || kind == CoarseTiles || kind == CoarseScan ||
         kind == CoarseWavefront;
}

} // namespace tornado::bundle

#endif
