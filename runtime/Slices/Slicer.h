// Finds the footprints of slices of a loop. Only the plan of the whole loop can show that they are
// independent.
#ifndef TORNADO_RUNTIME_SLICES_SLICER_H
#define TORNADO_RUNTIME_SLICES_SLICER_H

#include "Planning/Plan.h"

namespace tornado::runtime {

class Slicer {
public:
  Slicer(const Plan &whole, const Arguments &arguments);

  /// `evaluator` must be unused. Throws Fallback.
  Footprint footprintOf(Slice slice, Evaluator &evaluator) const;
  Evaluator newEvaluator() const { return {whole.footprint.model, arguments}; }

  const Plan &whole;
  const std::uint64_t trips;

private:
  const Arguments &arguments;
};

/// The bytes that a kernel may change.
IntervalSet writesOf(const Segment &segment);

/// Collects what slices write, to tell whether they can run at the same time.
class WriteSets {
public:
  void add(const Plan &slice, const IntervalSet &ignored = {});
  /// The name of an array in which one slice may write what another writes, or needs.
  std::optional<std::string> findConflict();

private:
  struct Written {
    ByteRange bytes;
    const std::string *name;
  };
  std::vector<Written> writes;
  std::optional<std::string> scratch;
};

} // namespace tornado::runtime

#endif
