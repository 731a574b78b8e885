// The ways to map a tree of loops: each depth of the grid with each size of crew, and for each of
// those the mapping of the inner loops that is estimated to be fastest.
#ifndef TORNADO_RUNTIME_MAPPING_CANDIDATES_H
#define TORNADO_RUNTIME_MAPPING_CANDIDATES_H

#include "Mapping/Conflicts.h"
#include "Mapping/Costs.h"

namespace tornado::runtime {

struct Candidate {
  unsigned depth = 1, crewBits = 0;
  bool isStaged = false;
  Costs::Load load{};
  TreeMapping mapping{};
  /// Without its stages.
  double time = 0;
};

class Candidates {
public:
  Candidates(const LoopTree &tree, Conflicts &conflicts, const Resources &resources);

  /// Proofs take long, so these have the times that they would if all succeeded. The fastest come
  /// first.
  std::vector<Candidate> list(Demand demand);
  /// Maps the inner loops anew, only in ways that can be proved.
  void prove(Candidate &candidate) { map(candidate, true); }
  /// The same mapping for this run, if it can be proved.
  std::optional<Candidate> repeat(const Candidate &earlier);

  double timeOfPlainNest(unsigned depth) const;
  /// The loops that can be dimensions come first, so a loop's number is its level.
  std::vector<std::uint64_t> countsOf(unsigned depth) const;

private:
  /// The members that run a piece of code together.
  struct Context {
    unsigned bits;
    Activity activity;
    bool isInSharedLoop;
  };

  double iterationsOf(unsigned depth) const;
  bool canBeOnGrid(Index loop);
  /// Of all scratch arrays for one step. Nothing if one cannot have a copy for each.
  std::optional<double> scratchBytesOf(Index loop);
  void addCrews(unsigned depth, unsigned bits, double scratchBytes, Demand demand,
                std::vector<Candidate> &candidates) const;
  Activity activityOfItems(Index across) const;

  void map(Candidate &candidate, bool withProofs);
  /// These two fill in the mapping of the loops below, and return the time.
  double mapStep(Index loop, Context context, TreeMapping &mapping);
  double mapLoop(Index loop, Context context, TreeMapping &mapping);
  /// For the steps of a loop that goes to crews of two to the power of `bits`.
  std::pair<Context, double> shareSteps(Index loop, Context outside, unsigned bits) const;

  const LoopTree &tree;
  Conflicts &conflicts;
  const Resources &resources;
  const double subgroupWidth;
  const bool hasDistinctArrays;
  Costs costs;
  /// Of the candidate that is being mapped.
  Costs::Load load;
  bool mayMeet = false, needsProofs = false;
  const TreeMapping *required = nullptr;
};

} // namespace tornado::runtime

#endif
