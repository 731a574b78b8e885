#include "Mapping/Costs.h"

#include <cmath>

using tornado::bundle::none;
using tornado::bundle::Storage;

namespace tornado::runtime {

double Costs::typicalTrips(Index loop) const {
  // The range of a bound that varies is often far too wide.
  constexpr double guess = 16, longestTrusted = 1024;
  Index region = tree.loops[loop].region;
  std::optional<Range> trips = tree.footprint.trips[region];
  if (!trips)
    return guess;
  if (trips->isSingle())
    return double(trips->high);
  double most = std::min(double(trips->high), longestTrusted);
  return std::max(std::sqrt(std::max(double(trips->low), 1.0) * most), std::min(most, 2 * guess));
}

double Costs::ofAccess(const TreeAccess &access, Index across, bool hasPlainScratch) const {
  // Neighbours that lie apart each fetch a sector of eight words, and use one.
  constexpr double coalesced = 4, scattered = 8 * coalesced, contended = 32 * coalesced;
  const bundle::Access &described = *access.described;
  if (access.scratch != none)
    return !hasPlainScratch || access.number == none                         ? coalesced / 2
           : tree.kernel.arrays[described.array].storage == Storage::Private ? scattered
                                                                             : 2 * scattered;
  if (across == none)
    return coalesced;
  const Value &offset = tree.footprint.shapes[access.number].offset;
  if (Wide stride = magnitude(offset.strides[across]))
    return std::clamp(coalesced * double(stride) / described.size, coalesced, scattered);
  if (!offset.isAffine() && tree.model.nodes[described.offset].counters >> across & 1)
    return scattered;
  return described.writes() ? contended : coalesced;
}

double Costs::ofStep(Index loop, Index across, bool hasPlainScratch) const {
  auto [entry, isNew] = known.try_emplace({loop, across, hasPlainScratch},
                                          tree.kernel.costs[tree.loops[loop].region]);
  for (const TreeAccess &access : tree.accesses)
    if (isNew && access.loop == loop)
      entry->second += ofAccess(access, across, hasPlainScratch);
  return entry->second;
}

double Costs::ofWholeStep(Index loop, Index across, bool hasPlainScratch) const {
  double cost = ofStep(loop, across, hasPlainScratch);
  for (Index child : tree.loops[loop].children)
    cost += typicalTrips(child) * ofWholeStep(child, across, hasPlainScratch);
  return cost;
}

} // namespace tornado::runtime
