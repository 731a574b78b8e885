#include "Mapping/Costs.h"

#include <cmath>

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

} // namespace

Costs::Costs(const LoopTree &tree, const Resources &resources) : tree(tree), resources(resources) {
  std::vector<const TreeAccess *> accesses = tree.accessesIn(0, [](auto &) { return true; });
  tree.visitBody(0, 0, [&](bool) {
    std::vector<ReachedAccess> reached;
    tree.collect(tree.loops[0].region, accesses, false, 0, reached);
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
  // The range of a bound that varies is often far too wide.
  constexpr double guess = 16, longestTrusted = 1024;
  Index region = tree.loops[loop].region;
  std::optional<Range> trips = tree.footprint.trips[region];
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

/// A subgroup's access takes a cycle for each line that it touches.
Work Costs::ofAccess(const Pattern &pattern, Activity activity, Scratch scratch) const {
  const double size = pattern.size, lanes = activity.items / activity.subgroups;
  auto linesOf = [&](double items, double stride) {
    return std::clamp(std::ceil(items * stride / resources.hardware.lineBytes), 1.0, items);
  };
  bool isScratch = pattern.kind != Pattern::Kind::Shared;
  if (isScratch && scratch == Scratch::OnChip)
    return {localLatency, linesOf(lanes, size)};
  if (isScratch && (scratch == Scratch::OfItem ||
                    (scratch == Scratch::Plain && pattern.kind == Pattern::Kind::Local)))
    return {memoryLatency, linesOf(lanes, size), size};
  // Inferred scratch has a stamp beside each element.
  if (isScratch && scratch == Scratch::Plain)
    return {memoryLatency, (pattern.kind == Pattern::Kind::Inferred ? 2 : 1) * lanes, sectorBytes};

  double stride = activity.across == none ? 0 : pattern.strides[activity.across];
  double neighbours = std::min(activity.neighbours, lanes);
  double lines = linesOf(neighbours, stride) * lanes / neighbours;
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
