// Estimates a GPU's time for the steps of a tree's loops, in its cycles. Only ratios matter.
#ifndef TORNADO_RUNTIME_MAPPING_COSTS_H
#define TORNADO_RUNTIME_MAPPING_COSTS_H

#include "Mapping/LoopTree.h"

namespace tornado::runtime {

/// A launch with few work-items takes as long as each of them waits, and one with many as long as
/// its instructions and its bytes need. The estimate is the sum of all three.
struct Work {
  /// What one work-item waits for.
  double latency = 0;
  /// A unit's cycles for one subgroup.
  double issue = 0;
  /// What one work-item moves to and from the device's memory.
  double bytes = 0;
};

/// The work-items of one crew that are busy with a piece of code.
struct Activity {
  /// How many of them have work of their own, and over how many subgroups they lie.
  double items = 1, subgroups = 1;
  /// The level at which neighbours differ, if any, and how many such neighbours lie in a row.
  Index across = bundle::none;
  double neighbours = 1;
  /// The level at which such rows of neighbours differ, if a loop has been divided among them.
  Index betweenRows = bundle::none;
};

class Costs {
public:
  static constexpr Work meeting{40, 2}, combining{300, 30};
  /// Of starting an iteration of the grid.
  static constexpr Work start{200, 20};
  /// Of a further launch, with what its work-items keep until the next.
  static constexpr double stage = 12000;

  /// Where the copies of scratch arrays are: a crew's in local memory or in the work buffer, each
  /// work-item's own, or those of the plain nest.
  enum class Scratch { OnChip, InSlices, OfItem, Plain };

  /// How a launch fills the device.
  struct Load {
    double crews = 1, crewsAtOnce = 1;
    Scratch scratch = Scratch::Plain;
  };

  Costs(const LoopTree &tree, const Resources &resources);

  double typicalTrips(Index loop) const;
  /// The work-items that one unit holds, with the registers that this kernel is likely to take.
  double itemsAtOnce() const;

  /// These are what a launch takes because each of its crews does the work once.
  double timeOf(Work work, Activity activity, Load load) const;
  /// For one step without its inner loops, and with them.
  double ofStep(Index loop, Activity activity, Load load) const;
  double ofWholeStep(Index loop, Activity activity, Load load) const;

private:
  /// Accesses that cost alike.
  struct Pattern {
    Index loop, array;
    unsigned size;
    bool writes;
    enum class Kind : std::uint8_t { Shared, Local, Private, Inferred } kind;
    /// For each level. One that cannot be told is large.
    std::array<double, bundle::maxLoopDepth> strides;

    auto operator<=>(const Pattern &) const = default;
  };

  void survey(Index region, TreeAccesses accesses, bool isInMiddleStep);
  std::optional<Range> sampleTrips(Index loop) const;
  Pattern patternOf(const ReachedAccess &reached) const;
  double turnsInBanks(double neighbours, double stride) const;
  Work ofAccess(const Pattern &pattern, Activity activity, Scratch scratch) const;

  const LoopTree &tree;
  const Resources &resources;
  /// For each region.
  std::vector<std::optional<Range>> usualTrips;
  /// With how many accesses each stands for.
  std::map<Pattern, unsigned> patterns;
};

} // namespace tornado::runtime

#endif
