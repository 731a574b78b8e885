// Turns a footprint into the ranges that a device needs, and what happens to their bytes.
#ifndef TORNADO_RUNTIME_PLANNING_DEMANDS_H
#define TORNADO_RUNTIME_PLANNING_DEMANDS_H

#include "Footprint/Footprint.h"
#include "Residency/Residency.h"

namespace tornado::runtime {

struct Demands {
  struct Options {
    /// The device works on the host's memory.
    bool readsInPlace = false, writesInPlace = false;
    std::uint64_t largestBuffer = 0;
  };

  Demands(const Footprint &footprint, Options options);

  /// For a range that an array or a row has.
  std::size_t segmentOf(ByteRange bytes) const;

  /// In order. Arrays that overlap share one.
  std::vector<Segment> segments;
  /// Whether no two arrays share bytes that one of them writes.
  bool areDistinct = true;
  /// Whether the rows of a table lie too far apart to keep their distances on the device. Those
  /// rows are then pooled, with the arrays that they overlap.
  bool needsPool = false;
};

/// Covers an array with all its rows.
ByteRange extentOf(const ArrayUse &use);

/// The ranges of the host's memory that a footprint's arrays lie in.
IntervalSet spansOf(const Footprint &footprint);

} // namespace tornado::runtime

#endif
