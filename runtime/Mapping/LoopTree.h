// A kernel's loops with the accesses in each, and a way to evaluate those part by part.
#ifndef TORNADO_RUNTIME_MAPPING_LOOPTREE_H
#define TORNADO_RUNTIME_MAPPING_LOOPTREE_H

#include "Footprint/LinearForm.h"
#include "Mapping/Phases.h"

#include <functional>

namespace tornado::runtime {

using Freedom = bundle::TreeLoop::Freedom;

/// An access to the host's memory or to a scratch array.
struct TreeAccess {
  const bundle::Access *described;
  /// The innermost loop around it.
  Index loop;
  Index scratch = bundle::none;
  /// Among the kernel's accesses, or `none` for a local variable's.
  Index number = bundle::none;
  /// Whether each member of a crew makes it, and not only the leader.
  bool isRepeated = false;
};
using TreeAccesses = std::span<const TreeAccess *const>;

/// Where an access goes, over the iterations that were in view.
struct ReachedAccess {
  const TreeAccess *access;
  Shape shape;
  LinearForm form;
  unsigned size;
};

class LoopTree {
public:
  struct Loop {
    Index region, parent;
    unsigned level;
    Freedom freedom;
    std::vector<Index> children{};
    /// From the marked loop inwards, with itself.
    std::vector<Index> path{};
  };

  LoopTree(const Footprint &footprint, Evaluator &evaluator);

  /// As the footprint has them for a loop's region, or closer.
  std::optional<Range> tripsOf(Index region) const;
  bool encloses(Index outer, Index loop) const;
  /// Those of one array keep the program's order.
  std::vector<const TreeAccess *>
  accessesIn(Index loop, const std::function<bool(const TreeAccess &)> &isWanted) const;

  struct Entry {
    bool isReached = false;
    /// Whether it runs for all of the box, with a single number of trips.
    bool isCertain = false;
    std::optional<Range> trips;
  };
  /// Narrows the evaluator to a region, for which the caller holds a scope. The first `levels`
  /// counters must keep their ranges for the region to be certain.
  Entry enter(Index region, unsigned levels) const;

  /// Calls `visit` within a loop, for each combination of the counters in the mask `fixed`, and
  /// with the others over their ranges. It is told whether all of those iterations come there.
  /// False if a call returns that, or the combinations are too many.
  bool visitBody(Index loop, unsigned fixed, const std::function<bool(bool)> &visit) const;

  /// Splits accesses below a region into those of its own, and runs that lie in one of its
  /// children.
  bool forEachPart(Index region, TreeAccesses accesses,
                   const std::function<bool(Index child, TreeAccesses)> &visit) const;

  /// For accesses below a region that the evaluator has entered.
  void collect(Index region, TreeAccesses accesses, bool isCertain, unsigned levels,
               std::vector<ReachedAccess> &reached) const;

  const Footprint &footprint;
  const LoopModel &model;
  const bundle::Kernel &kernel;
  Evaluator &evaluator;
  std::vector<Loop> loops;
  std::vector<TreeAccess> accesses;

private:
  bool descend(std::span<const Index> path, unsigned fixed, bool isCertain, int &budget,
               const std::function<bool(bool)> &visit) const;
  Index loopAround(Index region) const;
  std::optional<Range> listTrips(Index region) const;

  /// By region, for the loops whose bounds were read for each iteration of the marked one.
  std::map<Index, Range> listedTrips;
};

} // namespace tornado::runtime

#endif
