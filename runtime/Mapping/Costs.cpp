#include "Mapping/Costs.h"

#include <cmath>
#include <numeric>

using tornado::bundle::none;
using tornado::bundle::Storage;

namespace tornado::runtime {
namespace {

// Large GPUs are alike in these.
constexpr double cyclesToResult = 4, instructionsPerCycle = 2, bytesPerCycle = 16;
constexpr double memoryLatency = 400, localLatency = 30;
/// The least that moves to or from memory.
constexpr double sectorBytes = 32;
constexpr double unknownStride = 1 << 20;
/// The range of a bound that varies is often far too wide.
constexpr double longestTrusted = 1024;

} // namespace

Costs::Costs(const LoopTree &tree, const Resources &resources)
    : tree(tree), resources(resources), usualTrips(tree.footprint.trips) {
  survey(tree.loops[0].region, tree.accessesIn(0, [](auto &) { return true; }), false);
  for (Index loop = 0; loop < tree.loops.size(); ++loop)
    if (std::optional<Range> &usual = usualTrips[tree.loops[loop].region],
        trips = usual ? usual : tree.tripsOf(tree.loops[loop].region);
        trips && !trips->isSingle() && trips->high > longestTrusted)
      usual = sampleTrips(loop).value_or(*trips);
    else
      usual = trips;
}

/// The mean of a few runs that are spread evenly over the loops around it.
std::optional<Range> Costs::sampleTrips(Index loop) const {
  constexpr Wide samples = 8;
  Wide total = 0;
  for (Wide sample = 0; sample < samples; ++sample) {
    Evaluator::Scope scope(tree.evaluator);
    for (Index around : tree.loops[loop].path) {
      std::optional<Range> trips = tree.enter(tree.loops[around].region, 0).trips;
      if (!trips || !trips->isSingle())
        return std::nullopt;
      if (trips->high == 0)
        break;
      Wide step = trips->high * (2 * sample + 1) / (2 * samples);
      tree.evaluator.setCounter(tree.loops[around].level, {step, step});
      total += around == loop ? trips->high : 0;
    }
  }
  return Range{total / samples, total / samples};
}

/// The stages of a transform trade the length of one inner loop for that of another, and change
/// their strides. So a short loop that keeps its order is judged by its middle step.
void Costs::survey(Index region, TreeAccesses accesses, bool isInMiddleStep) {
  constexpr Wide mostStages = 32;
  Evaluator::Scope scope(tree.evaluator);
  LoopTree::Entry entry = tree.enter(region, 0);
  if (!entry.isReached)
    return;
  if (isInMiddleStep && entry.trips)
    usualTrips[region] = entry.trips;
  if (auto loop = std::ranges::find(tree.loops, region, &LoopTree::Loop::region);
      loop != tree.loops.end() && loop->freedom <= Freedom::Sealed && !loop->children.empty() &&
      entry.trips && entry.trips->high <= mostStages) {
    tree.evaluator.setCounter(loop->level, {entry.trips->high / 2, entry.trips->high / 2});
    isInMiddleStep = true;
  }
  tree.forEachPart(region, accesses, [&](Index child, TreeAccesses part) {
    std::vector<ReachedAccess> reached;
    if (child == region)
      tree.collect(region, part, false, 0, reached);
    else
      survey(child, part, isInMiddleStep);
    for (const ReachedAccess &one : reached)
      ++patterns[patternOf(one)];
    return true;
  });
}

Costs::Pattern Costs::patternOf(const ReachedAccess &reached) const {
  const TreeAccess &access = *reached.access;
  using enum Pattern::Kind;
  Pattern pattern{
      access.loop, access.described->array, reached.size, access.described->writes(), Shared, {}};
  if (access.scratch != none)
    pattern.kind = access.number == none ? Local
                   : tree.kernel.arrays[access.described->array].storage == Storage::Private
                       ? Private
                       : Inferred;
  unsigned irregular = 0;
  for (const auto &[node, factor] : reached.form.terms)
    irregular |= tree.model.nodes[node].counters;
  for (unsigned level = 0; level < pattern.strides.size(); ++level)
    pattern.strides[level] =
        irregular >> level & 1
            ? unknownStride
            : std::min(double(magnitude(reached.form.affine.strides[level])), unknownStride);
  return pattern;
}

double Costs::typicalTrips(Index loop) const {
  constexpr double guess = 16;
  Index region = tree.loops[loop].region;
  std::optional<Range> trips = usualTrips[region];
  if (!trips)
    return guess;
  if (trips->isSingle())
    return double(trips->high);
  if (!tree.model.nodes[tree.kernel.regions[region].node].isOpaque && trips->high <= longestTrusted)
    return double(trips->low + trips->high) / 2;
  double most = std::min(double(trips->high), longestTrusted);
  return std::max(std::sqrt(std::max(double(trips->low), 1.0) * most), std::min(most, 2 * guess));
}

double Costs::itemsAtOnce() const {
  // A longer step needs more registers, and a unit has enough for all only if steps are short.
  constexpr double longestUsualStep = 200;
  return resources.hardware.itemsPerUnit *
         std::clamp(longestUsualStep / std::ranges::max(tree.kernel.costs), 0.25, 1.5);
}

double Costs::timeOf(Work work, Activity activity, Load load) const {
  // The last crews to start run in a device that is nearly empty.
  return (load.crews / load.crewsAtOnce + 1) * work.latency +
         load.crews / resources.computeUnits *
             (activity.subgroups * work.issue + activity.items * work.bytes / bytesPerCycle);
}

/// Neighbours whose words lie in one bank of local memory take their turns.
double Costs::turnsInBanks(double neighbours, double stride) const {
  constexpr double wordBytes = 4;
  const unsigned banks = resources.hardware.localBanks;
  return stride < wordBytes || stride == unknownStride
             ? 1
             : std::ceil(neighbours * std::gcd(unsigned(stride / wordBytes), banks) / banks);
}

/// A subgroup's access takes a cycle for each line that it touches.
Work Costs::ofAccess(const Pattern &pattern, Activity activity, Scratch scratch) const {
  const double size = pattern.size, lanes = activity.items / activity.subgroups;
  auto linesOf = [&](double items, double stride) {
    return std::clamp(std::ceil(items * stride / resources.hardware.lineBytes), 1.0, items);
  };
  bool isScratch = pattern.kind != Pattern::Kind::Shared;
  double stride = activity.across == none ? 0 : pattern.strides[activity.across];
  double neighbours = std::min(activity.neighbours, lanes);
  if (isScratch && scratch == Scratch::OnChip)
    return {localLatency, std::max(linesOf(lanes, size), turnsInBanks(neighbours, stride))};
  if (isScratch && (scratch == Scratch::OfItem ||
                    (scratch == Scratch::Plain && pattern.kind == Pattern::Kind::Local)))
    return {memoryLatency, linesOf(lanes, size), size};
  // Inferred scratch has a stamp beside each element.
  if (isScratch && scratch == Scratch::Plain)
    return {memoryLatency, (pattern.kind == Pattern::Kind::Inferred ? 2 : 1) * lanes, sectorBytes};

  double rowStride =
      activity.betweenRows == none ? unknownStride : pattern.strides[activity.betweenRows];
  double lines = linesOf(neighbours, stride) * linesOf(lanes / neighbours, rowStride);
  // Atomic updates of one element take their turns.
  if (stride == 0)
    return {memoryLatency, pattern.writes ? 4 * lanes : lines, size / neighbours};
  // A neighbour or the next step takes the rest of a sector from the cache, unless it is written.
  double nextStep = pattern.strides[tree.loops[pattern.loop].level];
  bool sharesSector = stride <= 2 * sectorBytes || (!pattern.writes && nextStep <= 2 * sectorBytes);
  return {memoryLatency, lines, sharesSector ? size : sectorBytes};
}

double Costs::ofStep(Index loop, Activity activity, Load load) const {
  double instructions = tree.kernel.costs[tree.loops[loop].region], longestWait = 0;
  Work work{cyclesToResult * instructions, instructions / instructionsPerCycle};
  for (const auto &[pattern, count] : patterns) {
    if (pattern.loop != loop)
      continue;
    Work access = ofAccess(pattern, activity, load.scratch);
    // A step's loads are under way together.
    longestWait = std::max(longestWait, pattern.writes ? 0 : access.latency);
    work.latency += count * access.issue;
    work.issue += count * access.issue;
    // Loads that go through one array together mostly find each other's lines in a cache.
    constexpr double shareFromMemory = 0.25;
    bool isStencil = !pattern.writes && pattern.kind == Pattern::Kind::Shared &&
                     std::ranges::count(pattern.strides, pattern.size);
    work.bytes += (isStencil ? 1 + shareFromMemory * (count - 1) : count) * access.bytes;
  }
  work.latency += longestWait;
  return timeOf(work, activity, load);
}

double Costs::ofWholeStep(Index loop, Activity activity, Load load) const {
  double time = ofStep(loop, activity, load);
  for (Index child : tree.loops[loop].children)
    time += typicalTrips(child) * ofWholeStep(child, activity, load);
  return time;
}

} // namespace tornado::runtime
