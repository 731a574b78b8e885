#include "Mapping/Candidates.h"

#include <bit>
#include <cmath>
#include <utility>

using tornado::bundle::none;
using Mapped = tornado::runtime::LoopMapping::Kind;

namespace tornado::runtime {

/// The logarithm of the largest crew.
constexpr unsigned mostCrewBits = 16;

Candidates::Candidates(const LoopTree &tree, Conflicts &conflicts, const Resources &resources)
    : tree(tree), conflicts(conflicts), resources(resources),
      subgroupWidth(resources.hardware.subgroupWidth),
      hasDistinctArrays(conflicts.areArraysDistinct()), costs(tree, resources) {}

std::vector<std::uint64_t> Candidates::countsOf(unsigned depth) const {
  std::vector<std::uint64_t> counts(depth);
  for (Index loop = 0; loop < depth; ++loop)
    counts[loop] = std::uint64_t(tree.footprint.trips[tree.loops[loop].region]->high);
  return counts;
}

double Candidates::iterationsOf(unsigned depth) const {
  double iterations = 1;
  for (std::uint64_t count : countsOf(depth))
    iterations *= double(count);
  return iterations;
}

bool Candidates::canBeOnGrid(Index loop) {
  std::optional<Range> trips = tree.footprint.trips[tree.loops[loop].region];
  // A stamp has 32 bits.
  return tree.loops[loop].freedom == Freedom::Dimension && trips && trips->high > 0 &&
         iterationsOf(loop + 1) < UINT32_MAX && conflicts.canJoinGrid(loop);
}

std::optional<double> Candidates::scratchBytesOf(Index loop) {
  const std::vector<bundle::ScratchArray> &scratch = tree.kernel.phased.scratch;
  double bytes = 0;
  for (Index index = 0; index < scratch.size(); ++index) {
    const std::optional<ScratchUse> &use = conflicts.useInStep(index, loop);
    if (!use || (!scratch[index].isUnusedAfter && !use->lastWritesAll))
      return std::nullopt;
    bytes += double(use->high - use->low);
  }
  return bytes;
}

/// Each work-item is a crew by itself.
Activity Candidates::activityOfItems(Index across) const {
  return {1, 1 / subgroupWidth, across, subgroupWidth};
}

double Candidates::timeOfPlainNest(unsigned depth) const {
  Index last = std::ranges::find(tree.loops, tree.kernel.nest[depth - 1], &LoopTree::Loop::region) -
               tree.loops.begin();
  Costs::Load plain{iterationsOf(depth), std::min(costs.itemsAtOnce() * resources.computeUnits,
                                                  double(resources.mostPlainItems))};
  double time = INFINITY;
  for (Index across = 0; across < depth; ++across)
    time = std::min(time, costs.timeOf(Costs::start, activityOfItems(across), plain) +
                              costs.ofWholeStep(last, activityOfItems(across), plain));
  return time;
}

void Candidates::addCrews(unsigned depth, unsigned bits, double scratchBytes, Demand demand,
                          std::vector<Candidate> &candidates) const {
  const double crews = iterationsOf(depth), members = std::ldexp(1, int(bits));
  const double inUnit = costs.itemsAtOnce() / members;
  auto add = [&](Costs::Scratch scratch, double ofUnit, bool isStaged) {
    candidates.push_back(
        {depth, bits, isStaged, {crews, ofUnit * resources.computeUnits, scratch}});
  };
  // Stages have all their work-items at once, and more than the device holds would gain nothing.
  if (bits && demand != Demand::Phases &&
      (demand == Demand::Stages || !resources.fitsGroup(bits)) &&
      crews * members <= double(resources.itemsToFill()))
    add(Costs::Scratch::InSlices, inUnit, true);
  if (demand == Demand::Stages)
    return;
  if (bits == 0)
    return add(Costs::Scratch::OfItem, inUnit, false);
  // A crew of several groups can have only scratch that is each member's own.
  double withScratch =
      resources.fitsGroup(bits)
          ? resources.hardware.localBytesPerUnit /
                std::clamp(scratchBytes, 1.0, std::max(double(resources.localBytes), 1.0))
          : inUnit;
  add(Costs::Scratch::OnChip, std::min(inUnit, withScratch), false);
  if (withScratch < inUnit)
    add(Costs::Scratch::InSlices, inUnit, false);
}

std::vector<Candidate> Candidates::list(Demand demand) {
  std::vector<Candidate> candidates;
  for (unsigned depth = 1; depth <= tree.loops.size() && canBeOnGrid(depth - 1); ++depth) {
    std::optional<double> scratchBytes = scratchBytesOf(depth - 1);
    if (!scratchBytes)
      continue;
    addCrews(depth, 0, *scratchBytes, demand, candidates);
    for (unsigned bits = std::countr_zero(resources.hardware.subgroupWidth);
         bits <= mostCrewBits && !tree.loops[depth - 1].children.empty(); ++bits)
      addCrews(depth, bits, *scratchBytes, demand, candidates);
  }
  for (Candidate &candidate : candidates)
    map(candidate, false);
  std::ranges::sort(candidates, {}, [](const Candidate &one) {
    return std::tuple(one.time, one.crewBits, one.depth, one.isStaged);
  });
  return candidates;
}

std::optional<Candidate> Candidates::repeat(const Candidate &earlier) {
  for (Index loop = 0; loop < earlier.depth; ++loop)
    if (!canBeOnGrid(loop))
      return std::nullopt;
  std::vector<Candidate> alike;
  if (std::optional<double> scratchBytes = scratchBytesOf(earlier.depth - 1))
    addCrews(earlier.depth, earlier.crewBits, *scratchBytes, Demand::Speed, alike);
  auto same = std::ranges::find_if(alike, [&](const Candidate &candidate) {
    return candidate.isStaged == earlier.isStaged && candidate.load.scratch == earlier.load.scratch;
  });
  if (same == alike.end())
    return std::nullopt;
  required = &earlier.mapping;
  prove(*same);
  required = nullptr;
  return std::isfinite(same->time) ? std::optional(std::move(*same)) : std::nullopt;
}

void Candidates::map(Candidate &candidate, bool withProofs) {
  load = candidate.load;
  mayMeet = candidate.isStaged || resources.fitsGroup(candidate.crewBits);
  needsProofs = withProofs;
  candidate.mapping.assign(tree.loops.size(), {});
  for (Index loop = 0; loop < candidate.depth; ++loop)
    candidate.mapping[loop].kind = Mapped::OnGrid;
  Index last = candidate.depth - 1;
  Activity activity = candidate.crewBits
                          ? Activity{1, std::ldexp(1 / subgroupWidth, int(candidate.crewBits))}
                          : activityOfItems(last);
  candidate.time = costs.timeOf(Costs::start, activity, load) +
                   mapStep(last, {candidate.crewBits, activity, false}, candidate.mapping);
}

double Candidates::mapStep(Index loop, Context context, TreeMapping &mapping) {
  if (context.bits == 0)
    return costs.ofWholeStep(loop, context.activity, load);
  double time = costs.ofStep(loop, context.activity, load);
  for (Index child : tree.loops[loop].children)
    time += mapLoop(child, context, mapping);
  return time;
}

/// Also returns how many steps each smaller crew takes.
std::pair<Candidates::Context, double> Candidates::shareSteps(Index loop, Context outside,
                                                              unsigned bits) const {
  double trips = std::max(costs.typicalTrips(loop), 1.0),
         crews = std::ldexp(1, int(outside.bits - bits)), steps = std::ceil(trips / crews);
  Activity activity = outside.activity;
  activity.items *= trips / steps;
  // A subgroup goes past the loop if none of its members has a step.
  if (double members = std::ldexp(1, int(outside.bits)); members > subgroupWidth)
    activity.subgroups *=
        std::ceil(std::ldexp(trips / subgroupWidth, int(bits))) * subgroupWidth / (steps * members);
  activity.betweenRows = std::exchange(activity.across, tree.loops[loop].level);
  activity.neighbours = std::min(crews, trips);
  return {{bits, activity, true}, steps};
}

double Candidates::mapLoop(Index loop, Context context, TreeMapping &mapping) {
  const LoopTree::Loop &described = tree.loops[loop];
  const TreeMapping untouched = mapping;
  double trips = costs.typicalTrips(loop), best = INFINITY;
  auto consider = [&](LoopMapping own, std::pair<Context, double> within, Work extra) {
    if (required &&
        ((*required)[loop].kind != own.kind || (*required)[loop].reservedBits != own.reservedBits))
      return;
    TreeMapping tried = untouched;
    tried[loop] = own;
    double time = within.second * mapStep(loop, within.first, tried) +
                  costs.timeOf(extra, context.activity, load);
    if (time < best &&
        (!needsProofs || !own.sharesSteps() || conflicts.needsNoMeeting(loop, tried))) {
      best = time;
      mapping = std::move(tried);
    }
  };

  bool isSealed = described.freedom != Freedom::None && described.freedom != Freedom::Reducing;
  Activity leaders = context.activity;
  leaders.subgroups = std::min(leaders.subgroups, leaders.items);
  if (isSealed)
    consider({Mapped::Leader}, {{0, leaders, true}, trips}, Costs::meeting);
  // The compiler has left no guards for a leader in an innermost loop that one member can run.
  if (!isSealed || !described.children.empty())
    consider({Mapped::Everyone}, {context, trips}, Costs::meeting);
  // A reduction's replay takes different arrays for different memory.
  if (described.freedom == Freedom::Reducing && !context.isInSharedLoop && mayMeet &&
      hasDistinctArrays)
    consider({Mapped::Spread}, shareSteps(loop, context, 0), Costs::combining);
  if (described.freedom < Freedom::Independent)
    return best;

  // A loop whose length varies leaves the members that it cannot use to those within.
  std::optional<Range> range = tree.footprint.trips[described.region];
  bool mayBeShort = !range || (!range->isSingle() && range->low < Wide(1) << context.bits);
  unsigned needed = std::bit_width(std::uint64_t(std::max(trips, 1.0)) - 1);
  unsigned spare = context.bits - std::min(needed, context.bits), tried = 0;
  for (unsigned reserved : {0U, 3U, unsigned(std::countr_zero(resources.hardware.subgroupWidth))}) {
    unsigned bits = std::max({std::min(reserved, context.bits), spare, unsigned(mayBeShort)});
    if (std::exchange(tried, bits) != bits && !described.children.empty())
      consider({Mapped::Divided, reserved}, shareSteps(loop, context, bits), Costs::meeting);
  }
  bool sharesWithin = std::ranges::any_of(
      described.children, [&](Index child) { return mapping[child].sharesSteps(); });
  if (!(mayBeShort && mapping[loop].kind == Mapped::Divided && sharesWithin))
    consider({Mapped::Spread}, shareSteps(loop, context, 0), Costs::meeting);
  return best;
}

} // namespace tornado::runtime
