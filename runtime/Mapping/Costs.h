// Estimates how long one work-item takes, in the units of a kernel's costs. Only ratios matter.
#ifndef TORNADO_RUNTIME_MAPPING_COSTS_H
#define TORNADO_RUNTIME_MAPPING_COSTS_H

#include "Mapping/LoopTree.h"

namespace tornado::runtime {

class Costs {
public:
  /// Of a barrier, and of combining a crew's values.
  static constexpr double meeting = 20, combining = 100;
  /// Of a further launch, with what its work-items keep until the next: as much as twenty accesses.
  static constexpr double stage = 640;

  /// Who has the copies of scratch arrays: a crew, a work-item, or one of the plain nest.
  enum class Scratch { OfCrew, OfItem, Plain };

  explicit Costs(const LoopTree &tree) : tree(tree) {}

  double typicalTrips(Index loop) const;
  /// Of one step without its inner loops. Neighbouring work-items differ in the counter at level
  /// `across`, or in none.
  double ofStep(Index loop, Index across, Scratch scratch) const;
  /// The same with its inner loops, for a single work-item.
  double ofWholeStep(Index loop, Index across, Scratch scratch) const;

private:
  double ofAccess(const TreeAccess &access, Index across, Scratch scratch) const;

  const LoopTree &tree;
  mutable std::map<std::tuple<Index, Index, Scratch>, double> known;
};

} // namespace tornado::runtime

#endif
