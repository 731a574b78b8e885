// Finds the accesses of one iteration that different members of its crew would make to one byte.
#ifndef TORNADO_RUNTIME_MAPPING_CONFLICTS_H
#define TORNADO_RUNTIME_MAPPING_CONFLICTS_H

#include "Footprint/Overlap.h"
#include "Mapping/Coverage.h"

namespace tornado::runtime {

class Conflicts {
public:
  Conflicts(const LoopTree &tree, const Hazards &hazards);

  /// Whether no array shares bytes with another that is written.
  bool areArraysDistinct() const { return !hasAliases; }
  /// Whether nothing that the kernel writes can change a node's value.
  bool staysSteady(Index node) const { return isSteady[node]; }
  /// Whether the steps of a loop under the grid's others keep apart in the host's memory.
  bool canJoinGrid(Index loop);
  /// For a loop that shares its steps: whether its members need not meet within it.
  bool needsNoMeeting(Index loop, const TreeMapping &mapping);
  /// Has the members meet wherever they must, under a grid of `depth` loops. False if they must,
  /// and may not.
  bool placeFences(TreeMapping &mapping, unsigned depth, bool areAllowed);

  const std::optional<ScratchUse> &useInStep(Index scratch, Index loop);
  /// Whether each member can have a copy for itself.
  bool isMembersOwn(Index scratch, const TreeMapping &mapping);

private:
  using Reached = std::vector<ReachedAccess>;
  using Visitor = std::function<bool(const ReachedAccess &write, const ReachedAccess &other)>;

  bool mayShareBytes(Index first, Index second) const;
  void findSteadyNodes();
  /// The condition of a selection that the steps of loops outside `level` decide, or `none`.
  Index outerChoiceFor(unsigned level) const;
  Reached collect(Index loop, TreeAccesses accesses) const;
  /// Leaves out the pairs whose order does not matter. False if a call returns that.
  bool forEachPair(const Reached &reached, const Visitor &visit) const;
  std::vector<const TreeAccess *> sharedAccessesIn(Index loop, const TreeMapping &mapping);

  /// In steps that agree in the first `levels` counters. If the two levels are given, the counter
  /// of `a` at its own must differ from that of `b`.
  bool mayMeet(const ReachedAccess &a, const ReachedAccess &b, unsigned levels,
               std::optional<std::pair<unsigned, unsigned>> differing = {});
  /// Whether one member makes both wherever they meet, under the first `levels` loops.
  bool stayWithOneMember(const ReachedAccess &a, const ReachedAccess &b, unsigned levels,
                         const TreeMapping &mapping);

  const LoopTree &tree;
  const Hazards &hazards;
  /// Whether an array may share bytes with one that is written.
  std::vector<bool> isExposed;
  bool hasAliases = false;
  /// Whether the counters decide a node's value, although the host may not know it.
  std::vector<bool> isSteady;
  std::map<std::pair<Index, Index>, std::optional<ScratchUse>> uses;
  std::map<std::pair<Index, std::string>, bool> verdicts;
  /// The equations that may still be solved. After that, all accesses are taken to meet.
  int budget = 400000;
};

} // namespace tornado::runtime

#endif
