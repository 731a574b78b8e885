// Tries each depth of the grid with each size of crew, and takes the fastest that can be proved.
#include "Mapping/Conflicts.h"
#include "Mapping/Costs.h"
#include "Mapping/Scratch.h"
#include "Support/Settings.h"

#include <bit>
#include <cmath>
#include <utility>

using tornado::bundle::none;
using Mapped = tornado::runtime::LoopMapping::Kind;

namespace tornado::runtime {
namespace {

/// The logarithm of the largest crew.
constexpr unsigned mostCrewBits = 16;
/// The estimates are rough, and the plain nest has variants that they do not count.
constexpr double leastGain = 1.5;
/// A queue holds about so many launches.
constexpr double mostStages = 1024;

struct Candidate {
  TreeMapping mapping;
  double time = 0;
  unsigned depth = 1, crewBits = 0;
  bool isStaged = false;
};

class Mapper {
public:
  Mapper(const Footprint &footprint, Evaluator &evaluator, const Hazards &hazards,
         const Resources &resources, Demand demand)
      : tree(footprint, evaluator), scratch(tree.kernel.phased.scratch), hazards(hazards),
        resources(resources), demand(demand), conflicts(tree, hazards), costs(tree) {}

  std::optional<Phases> run() {
    std::vector<Candidate> candidates = listCandidates();
    std::optional<Phases> best;
    double limit = demand == Demand::Speed ? timeOfPlainNest() / leastGain : INFINITY;
    // Only a complete candidate knows its stages, and those add to its time.
    for (Candidate &candidate : candidates)
      if (std::optional<Phases> phases =
              candidate.time < limit ? complete(candidate) : std::nullopt) {
        double time = candidate.time + double(phases->launches - 1) * Costs::stage;
        if (time < limit) {
          limit = time;
          best = std::move(phases);
        }
      }
    return best;
  }

private:
  bool fitsGroup(unsigned crewBits) const {
    return std::size_t(1) << crewBits <= resources.groupSize;
  }

  /// Stages have all their work-items at once, and more than the device holds would gain nothing.
  bool mayBeStaged(unsigned depth, unsigned bits) const {
    return demand != Demand::Phases && (demand == Demand::Stages || !fitsGroup(bits)) &&
           std::ldexp(iterationsOf(depth), int(bits)) <= 2 * double(resources.itemsToFill());
  }

  /// The fastest come first.
  std::vector<Candidate> listCandidates() {
    std::vector<Candidate> candidates;
    for (unsigned depth = 1; depth <= tree.loops.size() && canBeOnGrid(depth - 1); ++depth) {
      if (!hasScratchForEachStep(depth - 1))
        continue;
      if (demand != Demand::Stages)
        candidates.push_back(candidateFor(depth, 0, false));
      for (unsigned bits = subgroupBits;
           bits <= mostCrewBits && !tree.loops[depth - 1].children.empty(); ++bits) {
        if (demand != Demand::Stages)
          candidates.push_back(candidateFor(depth, bits, false));
        if (mayBeStaged(depth, bits))
          candidates.push_back(candidateFor(depth, bits, true));
      }
    }
    std::ranges::sort(candidates, {}, [](const Candidate &one) {
      return std::tuple(one.time, one.crewBits, one.depth, one.isStaged);
    });
    return candidates;
  }

  /// The loops that can be dimensions come first, so a loop's number is its level.
  std::vector<std::uint64_t> countsOf(unsigned depth) const {
    std::vector<std::uint64_t> counts(depth);
    for (Index loop = 0; loop < depth; ++loop)
      counts[loop] = std::uint64_t(tree.footprint.trips[tree.loops[loop].region]->high);
    return counts;
  }

  double iterationsOf(unsigned depth) const {
    double iterations = 1;
    for (std::uint64_t count : countsOf(depth))
      iterations *= double(count);
    return iterations;
  }

  /// How many times over the work-items fill the device.
  double roundsOf(double items) const {
    return std::max(1.0, items / double(resources.itemsToFill()));
  }

  bool canBeOnGrid(Index loop) {
    std::optional<Range> trips = tree.footprint.trips[tree.loops[loop].region];
    // A stamp has 32 bits.
    return tree.loops[loop].freedom == Freedom::Dimension && trips && trips->high > 0 &&
           iterationsOf(loop + 1) < UINT32_MAX && conflicts.canJoinGrid(loop);
  }

  bool hasScratchForEachStep(Index loop) {
    for (Index index = 0; index < scratch.size(); ++index)
      if (const std::optional<ScratchUse> &use = conflicts.useInStep(index, loop);
          !use || (!scratch[index].isUnusedAfter && !use->lastWritesAll))
        return false;
    return true;
  }

  double timeOfPlainNest() const {
    Index last = std::ranges::find(tree.loops, tree.kernel.nest[hazards.depth - 1],
                                   &LoopTree::Loop::region) -
                 tree.loops.begin();
    double step = INFINITY;
    for (Index across = 0; across < hazards.depth; ++across)
      step = std::min(step, costs.ofWholeStep(last, across, Costs::Scratch::Plain));
    double iterations = iterationsOf(hazards.depth);
    return std::max(roundsOf(iterations), iterations / double(resources.mostPlainItems)) * step;
  }

  Candidate candidateFor(unsigned depth, unsigned bits, bool isStaged) {
    Candidate candidate{TreeMapping(tree.loops.size()), 0, depth, bits, isStaged};
    for (Index loop = 0; loop < depth; ++loop)
      candidate.mapping[loop].kind = Mapped::OnGrid;
    hasCrew = bits > 0;
    mayMeet = isStaged || fitsGroup(bits);
    candidate.time = roundsOf(std::ldexp(iterationsOf(depth), int(bits))) *
                     mapStep(depth - 1, {bits, bits ? none : depth - 1, false}, candidate.mapping);
    return candidate;
  }

  /// The members that run a piece of code together.
  struct Context {
    unsigned bits;
    /// The level at which neighbouring work-items differ.
    Index across;
    bool isInSharedLoop;
  };

  /// These two fill in the mapping of the loops below, and return the cost.
  double mapStep(Index loop, Context context, TreeMapping &mapping) {
    if (context.bits == 0)
      return costs.ofWholeStep(loop, context.across,
                               hasCrew ? Costs::Scratch::OfCrew : Costs::Scratch::OfItem);
    double cost = costs.ofStep(loop, context.across, Costs::Scratch::OfCrew);
    for (Index child : tree.loops[loop].children)
      cost += mapLoop(child, context, mapping);
    return cost;
  }

  double mapLoop(Index loop, Context context, TreeMapping &mapping) {
    const LoopTree::Loop &described = tree.loops[loop];
    const TreeMapping untouched = mapping;
    double trips = costs.typicalTrips(loop), best = INFINITY;
    auto consider = [&](LoopMapping own, Context within, double steps, double extra) {
      TreeMapping tried = untouched;
      tried[loop] = own;
      double cost = steps * mapStep(loop, within, tried) + extra;
      if (cost < best && (!own.sharesSteps() || conflicts.needsNoMeeting(loop, tried))) {
        best = cost;
        mapping = std::move(tried);
      }
    };
    auto stepsWith = [&](unsigned bits) { return std::ceil(std::ldexp(trips, -int(bits))); };

    bool isSealed = described.freedom != Freedom::None && described.freedom != Freedom::Reducing;
    if (isSealed)
      consider({Mapped::Leader}, {0, context.across, true}, trips, Costs::meeting);
    // The compiler has left no guards for a leader in an innermost loop that one member can run.
    if (!isSealed || !described.children.empty())
      consider({Mapped::Everyone}, context, trips, Costs::meeting);
    if (described.freedom == Freedom::Reducing && !context.isInSharedLoop && mayMeet &&
        areArraysDistinct())
      consider({Mapped::Spread}, {0, described.level, true}, stepsWith(context.bits),
               Costs::combining);
    if (described.freedom < Freedom::Independent)
      return best;
    consider({Mapped::Spread}, {0, described.level, true}, stepsWith(context.bits), Costs::meeting);
    unsigned needed = std::bit_width(std::uint64_t(std::max(trips, 1.0)) - 1);
    // A loop whose length varies leaves the members that it cannot use to those within.
    std::optional<Range> range = tree.footprint.trips[described.region];
    unsigned spare = context.bits - std::min(needed, context.bits), tried = 0;
    for (unsigned reserved : {0U, 3U, subgroupBits}) {
      unsigned bits = std::max(
          {std::min(reserved, context.bits), spare, unsigned(!range || !range->isSingle())});
      if (std::exchange(tried, bits) != bits && !described.children.empty())
        consider({Mapped::Divided, reserved}, {bits, bits < 3 ? described.level : none, true},
                 stepsWith(context.bits - bits), Costs::meeting);
    }
    return best;
  }

  /// A reduction's replay takes different arrays for different memory.
  bool areArraysDistinct() const {
    return std::ranges::none_of(tree.footprint.arrays, [&](const ArrayUse &use) {
      return overlapsAnother(tree.footprint, use);
    });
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

  std::optional<Phases> complete(Candidate &candidate) {
    Phases phases{std::move(candidate.mapping), {}, countsOf(candidate.depth), candidate.crewBits};
    phases.isStaged = candidate.isStaged;
    if (phases.crewBits && std::ranges::none_of(phases.loops, &LoopMapping::sharesSteps))
      return std::nullopt;
    if (phases.crewBits)
      conflicts.placeFences(phases.loops, candidate.depth);
    for (Index loop = 0; loop < tree.loops.size(); ++loop) {
      const LoopMapping &own = phases.loops[loop];
      phases.meets |= own.isFencedBefore || own.isFencedAfter || own.fencesStores ||
                      (own.kind == Mapped::Spread && tree.loops[loop].freedom == Freedom::Reducing);
      std::optional<Range> trips = tree.footprint.trips[tree.loops[loop].region];
      phases.hasNarrowCounters &=
          tree.loops[loop].freedom < Freedom::Reducing || (trips && trips->high < 1 << 30);
    }
    if (!placeScratch(tree, conflicts, resources, phases))
      return std::nullopt;
    if (!phases.isStaged)
      return phases.meets && !fitsGroup(phases.crewBits) ? std::nullopt : std::optional(phases);
    double meetings = meetingsOf(phases);
    if (meetings >= mostStages)
      return std::nullopt;
    phases.launches = 1 + std::uint64_t(meetings) + (phases.keepsScratch() ? 2 : 0);
    return phases;
  }

  LoopTree tree;
  const std::vector<bundle::ScratchArray> &scratch;
  const Hazards &hazards;
  const Resources &resources;
  const Demand demand;
  const unsigned subgroupBits = std::countr_zero(resources.hardware.subgroupWidth);
  Conflicts conflicts;
  Costs costs;
  /// Whether the candidate that is being tried has crews, and whether their members can meet.
  bool hasCrew = false, mayMeet = false;
};

/// Whether the kernel's subscripts are what the footprint says, even after a member has failed.
bool canBeMapped(const Footprint &footprint, const Hazards &hazards) {
  const bundle::Kernel &kernel = footprint.model.kernel;
  bool mayFail = kernel.mayFail || std::ranges::any_of(hazards.arrays, &Contention::isClaimed);
  for (Index index = 0; index < kernel.arrays.size(); ++index) {
    const ArrayUse &use = footprint.arrays[index];
    mayFail |= use.needsCheck && kernel.arrays[index].storage < bundle::Storage::Private;
    for (const RowUse &row : footprint.rows)
      if (use.isWritten && overlap(use.bytes, row.bytes))
        return false;
  }
  // A member that fails goes on, and might then never leave a loop that waits for a value.
  return !footprint.restsOnData &&
         (!mayFail || std::ranges::all_of(kernel.phased.loops, [&](bundle::TreeLoop loop) {
           return footprint.trips[loop.region].has_value();
         }));
}

} // namespace

std::optional<Phases> mapLoopTree(const Footprint &footprint, Evaluator &evaluator,
                                  const Hazards &hazards, const Resources &resources,
                                  Demand demand) {
  const bundle::Kernel &kernel = footprint.model.kernel;
  double iterations = 1;
  for (Index region : std::span(kernel.nest).first(hazards.depth))
    iterations *= footprint.trips[region] ? double(footprint.trips[region]->high) : 1;
  bool hasCopies = std::ranges::any_of(
      kernel.phased.scratch, [](const bundle::ScratchArray &array) { return array.array != none; });
  // A check of the results compares scratch arrays that the program has no more use for.
  if ((demand == Demand::Speed && iterations >= double(resources.itemsToFill()) && !hasCopies) ||
      (footprint.model.hasScratchArrays() && settings().checks.results) ||
      !canBeMapped(footprint, hazards))
    return std::nullopt;
  return Mapper(footprint, evaluator, hazards, resources, demand).run();
}

} // namespace tornado::runtime
