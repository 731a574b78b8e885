// Takes the fastest candidate that can be proved, and completes it with its fences and scratch.
#include "Mapping/Precedent.h"
#include "Mapping/Scratch.h"
#include "Mapping/Unrolling.h"
#include "Support/Settings.h"

#include <cmath>

using tornado::bundle::none;
using Mapped = tornado::runtime::LoopMapping::Kind;

namespace tornado::runtime {
namespace {

/// The estimates are rough, and the plain nest has variants that they do not count.
constexpr double leastGain = 1.5;
/// A queue holds about so many launches.
constexpr double mostStages = 1024;

bool mayFail(const Footprint &footprint, const Hazards &hazards) {
  const bundle::Kernel &kernel = footprint.model.kernel;
  bool fails = kernel.mayFail || std::ranges::any_of(hazards.arrays, &Contention::isClaimed);
  for (Index index = 0; index < kernel.arrays.size(); ++index)
    fails |= footprint.arrays[index].needsCheck &&
             kernel.arrays[index].storage < bundle::Storage::Private;
  return fails;
}

class Mapper {
public:
  Mapper(const Footprint &footprint, Evaluator &evaluator, const Hazards &hazards,
         const Resources &resources)
      : tree(footprint, evaluator), hazards(hazards), resources(resources),
        conflicts(tree, hazards), candidates(tree, conflicts, resources) {}

  /// Whether each loop takes the steps that it would in the plain nest, and comes to an end.
  bool hasSoundLoops() const {
    return std::ranges::all_of(tree.kernel.phased.loops, [&](bundle::TreeLoop loop) {
      bool isBounded = tree.tripsOf(loop.region).has_value();
      // A member that fails goes on, and might then never leave a loop that waits for a value.
      return loop.needsSteadyBound
                 ? isBounded && conflicts.staysSteady(tree.kernel.regions[loop.region].node)
                 : isBounded || !mayFail(tree.footprint, hazards);
    });
  }

  std::optional<Phases> run(Demand demand) { return search(demand).phases; }

  std::optional<Phases> follow(Precedent &precedent, bool isReviewed) {
    std::optional<Choice> kept = repeat(precedent);
    if (kept && !isReviewed)
      return std::move(kept->phases);
    Choice best = search(Demand::Speed);
    if (kept && (best.time >= kept->time || !precedent.yieldsTo(kept->time - best.time)))
      return std::move(kept->phases);
    precedent.exists = true;
    precedent.candidate = std::move(best.candidate);
    return std::move(best.phases);
  }

private:
  /// Without a candidate, it is the plain nest.
  struct Choice {
    double time = INFINITY;
    std::optional<Candidate> candidate{};
    std::optional<Phases> phases{};
  };

  Choice plainNest() const { return {candidates.timeOfPlainNest(hazards.depth) / leastGain}; }

  /// For a candidate that has been proved.
  std::optional<Choice> choiceOf(const Candidate &candidate) {
    std::optional<Phases> phases = complete(candidate);
    if (!phases)
      return std::nullopt;
    return Choice{candidate.time + double(phases->launches - 1) * Costs::stage, candidate,
                  std::move(phases)};
  }

  Choice search(Demand demand) {
    Choice best = demand == Demand::Speed ? plainNest() : Choice{};
    for (Candidate &candidate : candidates.list(demand)) {
      if (candidate.time < best.time)
        candidates.prove(candidate);
      std::optional<Choice> choice =
          candidate.time < best.time ? choiceOf(candidate) : std::nullopt;
      if (choice && choice->time < best.time)
        best = std::move(*choice);
    }
    return best;
  }

  std::optional<Choice> repeat(const Precedent &precedent) {
    if (!precedent.candidate)
      return precedent.exists ? std::optional(plainNest()) : std::nullopt;
    std::optional<Candidate> candidate = candidates.repeat(*precedent.candidate);
    return candidate ? choiceOf(*candidate) : std::nullopt;
  }

  /// The most that a crew can meet in one iteration of the grid.
  double meetingsOf(const Phases &phases) const {
    std::vector<double> steps(tree.loops.size(), 1);
    double meetings = 0;
    for (Index loop = 0; loop < tree.loops.size(); ++loop) {
      const LoopMapping &own = phases.loops[loop];
      const bundle::TreeLoop &described = tree.kernel.phased.loops[loop];
      double runs = loop ? steps[tree.loops[loop].parent] : 1;
      std::optional<Range> trips = tree.footprint.trips[described.region];
      // A loop that may leave early also runs the part before its test once more.
      bool mayLeaveEarly = tree.kernel.regions[described.region].kind != bundle::Region::Kind::Loop;
      if (own.kind != Mapped::OnGrid)
        steps[loop] = runs * (trips ? double(trips->high) + mayLeaveEarly : mostStages);
      // The members combine a value in two rounds.
      meetings += runs * (own.isFencedBefore + own.isFencedAfter +
                          (own.kind == Mapped::Spread ? 2 * described.combinations : 0)) +
                  (own.fencesStores ? steps[loop] * described.storeFences : 0);
    }
    return meetings;
  }

  /// The stages of a transform trade the length of one loop for that of another within it, so no
  /// single size suits the smaller crews.
  void fitCrewsToInnerLoops(TreeMapping &mapping) const {
    for (Index loop = 0; loop < mapping.size(); ++loop) {
      const LoopTree::Loop &outer = tree.loops[loop];
      if (mapping[loop].kind != Mapped::Divided || outer.children.empty() ||
          !tree.kernel.phased.loops[loop].onlyRepeatsInner ||
          mapping[outer.children[0]].kind != Mapped::Spread)
        continue;
      Index trips = tree.kernel.regions[tree.loops[outer.children[0]].region].node;
      if (std::ranges::any_of(outer.path, [&](Index around) {
            return mapping[around].kind == Mapped::Everyone &&
                   tree.model.nodes[trips].counters >> tree.loops[around].level & 1;
          })) {
        mapping[loop].fitsInner = true;
        mapping[loop].reservedBits = 0;
      }
    }
  }

  std::optional<Phases> complete(const Candidate &candidate) {
    Phases phases{candidate.mapping, {}, candidates.countsOf(candidate.depth), candidate.crewBits};
    phases.isStaged = candidate.isStaged;
    if (phases.crewBits && std::ranges::none_of(phases.loops, &LoopMapping::sharesSteps))
      return std::nullopt;
    if (!placeScratch(tree, conflicts, resources, candidate.load.scratch == Costs::Scratch::OnChip,
                      phases))
      return std::nullopt;
    bool mayMeet = phases.isStaged || resources.fitsGroup(phases.crewBits);
    if ((phases.meets && !mayMeet) ||
        (phases.crewBits && !conflicts.placeFences(phases.loops, candidate.depth, mayMeet)))
      return std::nullopt;
    for (Index loop = 0; loop < tree.loops.size(); ++loop) {
      const LoopMapping &own = phases.loops[loop];
      phases.meets |= own.isFenced() ||
                      (own.kind == Mapped::Spread && tree.loops[loop].freedom == Freedom::Reducing);
      std::optional<Range> trips = tree.footprint.trips[tree.loops[loop].region];
      phases.hasNarrowCounters &=
          tree.loops[loop].freedom < Freedom::Reducing || (trips && trips->high < 1 << 30);
    }
    fitCrewsToInnerLoops(phases.loops);
    overlapSteps(tree, hazards, resources, phases);
    if (!phases.isStaged)
      return phases;
    double meetings = meetingsOf(phases);
    if (meetings >= mostStages)
      return std::nullopt;
    phases.launches = 1 + std::uint64_t(meetings);
    return phases;
  }

  LoopTree tree;
  const Hazards &hazards;
  const Resources &resources;
  Conflicts conflicts;
  Candidates candidates;
};

/// Whether the kernel's subscripts are what the footprint says, even after a member has failed.
bool canBeMapped(const Footprint &footprint, const Hazards &hazards) {
  for (const ArrayUse &use : footprint.arrays)
    for (const RowUse &row : footprint.rows)
      if (use.isWritten && overlap(use.bytes, row.bytes))
        return false;
  return !footprint.restsOnData && hazards.sameRows;
}

} // namespace

std::optional<Phases> mapLoopTree(const Footprint &footprint, Evaluator &evaluator,
                                  const Hazards &hazards, const Resources &resources, Demand demand,
                                  Precedent *precedent) {
  const bundle::Kernel &kernel = footprint.model.kernel;
  double iterations = 1;
  for (Index region : std::span(kernel.nest).first(hazards.depth))
    iterations *= footprint.trips[region] ? double(footprint.trips[region]->high) : 1;
  // A work-item's own array is slow too, once it outgrows the registers.
  constexpr std::uint64_t bytesOfRegisters = 512;
  bool hasCopies =
      std::ranges::any_of(kernel.phased.scratch, [](const bundle::ScratchArray &array) {
        return array.array != none || array.bytes > bytesOfRegisters;
      });
  // A check of the results compares scratch arrays that the program has no more use for.
  if ((demand == Demand::Speed && iterations >= double(resources.itemsToFill()) && !hasCopies) ||
      (footprint.model.hasScratchArrays() && settings().checks.results) ||
      !canBeMapped(footprint, hazards))
    return std::nullopt;
  bool follows = demand == Demand::Speed && precedent,
       isReviewed = follows && precedent->isDueForReview(footprint.work);
  if (follows && !isReviewed && precedent->exists && !precedent->candidate)
    return std::nullopt;
  Mapper mapper(footprint, evaluator, hazards, resources);
  if (!mapper.hasSoundLoops())
    return std::nullopt;
  return follows ? mapper.follow(*precedent, isReviewed) : mapper.run(demand);
}

} // namespace tornado::runtime
