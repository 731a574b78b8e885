// Tries each depth of the grid with each size of crew, and takes the fastest that can be proved.
#include "Mapping/Conflicts.h"
#include "Mapping/Costs.h"
#include "Support/Rounding.h"
#include "Support/Settings.h"

#include <bit>
#include <cmath>
#include <utility>

using tornado::bundle::none;
using Mapped = tornado::runtime::LoopMapping::Kind;
using Space = tornado::runtime::ScratchHome::Space;

namespace tornado::runtime {
namespace {

/// The logarithm of the largest crew that never meets.
constexpr unsigned mostCrewBits = 16;
/// A driver reserves this much for each work-item that the device can hold.
constexpr std::int64_t mostPrivateBytes = 8192;
/// The estimates are rough, and the plain nest has variants that they do not count.
constexpr double leastGain = 1.5;

double itemsToFill(const Resources &resources) {
  return double(resources.hardware.itemsPerUnit) * resources.computeUnits;
}

struct Candidate {
  TreeMapping mapping;
  double time = 0;
  unsigned depth = 1, crewBits = 0;
};

class Mapper {
public:
  Mapper(const Footprint &footprint, Evaluator &evaluator, const Hazards &hazards,
         const Resources &resources)
      : tree(footprint, evaluator), scratch(tree.kernel.phased.scratch), hazards(hazards),
        resources(resources), conflicts(tree, hazards), costs(tree) {}

  std::optional<Phases> run() {
    std::vector<Candidate> candidates;
    for (unsigned depth = 1; depth <= tree.loops.size() && canBeOnGrid(depth - 1); ++depth) {
      if (!hasScratchForEachStep(depth - 1))
        continue;
      candidates.push_back(candidateFor(depth, 0));
      for (unsigned bits = subgroupBits;
           bits <= mostCrewBits && !tree.loops[depth - 1].children.empty(); ++bits)
        candidates.push_back(candidateFor(depth, bits));
    }
    std::ranges::sort(candidates, {}, [](const Candidate &one) {
      return std::tuple(one.time, one.crewBits, one.depth);
    });
    double limit = timeOfPlainNest() / leastGain;
    for (Candidate &candidate : candidates)
      if (std::optional<Phases> phases =
              candidate.time < limit ? complete(candidate) : std::nullopt)
        return phases;
    return std::nullopt;
  }

private:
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
  double roundsOf(double items) const { return std::max(1.0, items / itemsToFill(resources)); }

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

  Candidate candidateFor(unsigned depth, unsigned bits) {
    Candidate candidate{TreeMapping(tree.loops.size()), 0, depth, bits};
    for (Index loop = 0; loop < depth; ++loop)
      candidate.mapping[loop].kind = Mapped::OnGrid;
    hasCrew = bits > 0;
    mayMeet = std::size_t(1) << bits <= resources.groupSize;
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

  bool overlapsAnother(const ArrayUse &written) const {
    return written.isWritten &&
           std::ranges::any_of(tree.footprint.arrays, [&](const ArrayUse &other) {
             return &other != &written && overlap(written.bytes, other.bytes);
           });
  }

  /// A reduction's replay takes different arrays for different memory.
  bool areArraysDistinct() const {
    return std::ranges::none_of(tree.footprint.arrays,
                                [&](const ArrayUse &use) { return overlapsAnother(use); });
  }

  std::optional<Phases> complete(Candidate &candidate) {
    Phases phases{std::move(candidate.mapping), {}, countsOf(candidate.depth), candidate.crewBits};
    if (phases.crewBits && std::ranges::none_of(phases.loops, &LoopMapping::sharesSteps))
      return std::nullopt;
    if (phases.crewBits)
      conflicts.placeFences(phases.loops, candidate.depth);
    for (Index loop = 0; loop < tree.loops.size(); ++loop) {
      const LoopMapping &own = phases.loops[loop];
      phases.meets |= own.isFenced || own.fencesStores ||
                      (own.kind == Mapped::Spread && tree.loops[loop].freedom == Freedom::Reducing);
      std::optional<Range> trips = tree.footprint.trips[tree.loops[loop].region];
      phases.hasNarrowCounters &=
          tree.loops[loop].freedom < Freedom::Reducing || (trips && trips->high < 1 << 30);
    }
    if (!placeScratch(phases, candidate.depth) ||
        (phases.meets && std::size_t(1) << phases.crewBits > resources.groupSize))
      return std::nullopt;
    return phases;
  }

  /// Each size is a kernel to build. So an array gets all of the local memory that costs no
  /// occupancy, and the grids of a multigrid's levels share one kernel.
  void widen(ScratchHome &home, unsigned crewBits) const {
    const Hardware &hardware = resources.hardware;
    std::uint64_t ofCrew =
        (std::uint64_t(hardware.localBytesPerUnit) << crewBits) / hardware.itemsPerUnit;
    auto free =
        std::int64_t(std::bit_floor(std::min(ofCrew, resources.localBytes / 2) / scratch.size()));
    if (home.low >= 0 && home.high <= free) {
      home.low = 0;
      home.high = free;
    }
  }

  bool placeScratch(Phases &phases, unsigned depth) {
    std::int64_t privateRoom = mostPrivateBytes, localRoom = std::int64_t(resources.localBytes);
    for (Index index = 0; index < scratch.size(); ++index) {
      const ScratchUse &use = *conflicts.useInStep(index, depth - 1);
      ScratchHome &home = phases.scratch.emplace_back(ScratchHome{
          Space::Slice, use.low, use.high, phases.sliceBytes, !scratch[index].isUnusedAfter});
      // Its last iteration rewrites the bytes between its elements too.
      if (home.isKept && overlapsAnother(tree.footprint.arrays[scratch[index].array]))
        return false;
      bool isShared = phases.crewBits && !conflicts.isMembersOwn(index, phases.loops);
      if (isShared && !home.isKept)
        widen(home, phases.crewBits);
      auto bytes = std::int64_t(roundUp(home.high - (home.low & -8) + 8, 64));
      phases.meets |= isShared;
      if (std::int64_t &room = isShared ? localRoom : privateRoom; bytes <= room) {
        room -= bytes;
        home.space = isShared ? Space::Local : Space::Private;
      } else if (phases.crewBits && !isShared) {
        return false;
      } else {
        phases.sliceBytes += bytes;
      }
    }
    if (phases.sliceBytes)
      phases.mostCrews =
          std::min<std::size_t>(resources.workBytes / phases.sliceBytes,
                                std::size_t(2 * itemsToFill(resources)) >> phases.crewBits);
    return phases.mostCrews >= (phases.crewBits ? 1 : resources.groupSize);
  }

  LoopTree tree;
  const std::vector<bundle::ScratchArray> &scratch;
  const Hazards &hazards;
  const Resources &resources;
  const unsigned subgroupBits = std::countr_zero(resources.hardware.subgroupWidth);
  Conflicts conflicts;
  Costs costs;
  /// Whether the candidate that is being tried has crews, and whether one fits a group.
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
                                  const Hazards &hazards, const Resources &resources) {
  const bundle::Kernel &kernel = footprint.model.kernel;
  double iterations = 1;
  for (Index region : std::span(kernel.nest).first(hazards.depth))
    iterations *= footprint.trips[region] ? double(footprint.trips[region]->high) : 1;
  bool hasCopies = std::ranges::any_of(
      kernel.phased.scratch, [](const bundle::ScratchArray &array) { return array.array != none; });
  // A check of the results compares scratch arrays that the program has no more use for.
  if ((iterations >= itemsToFill(resources) && !hasCopies) ||
      (footprint.model.hasScratchArrays() && settings().checks.results) ||
      !canBeMapped(footprint, hazards))
    return std::nullopt;
  return Mapper(footprint, evaluator, hazards, resources).run();
}

} // namespace tornado::runtime
