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

double Costs::ofAccess(const TreeAccess &access, Index across, Scratch scratch) const {
  // A GPU runs a few operations in the time that a byte takes from its memory. Neighbours that lie
  // apart each fetch a whole sector.
  constexpr double perByte = 4, onChip = 2, scattered = 32 * perByte, contended = 4 * scattered;
  const bundle::Access &described = *access.described;
  double coalesced = perByte * described.size;
  if (access.scratch != none) {
    if (scratch != Scratch::Plain || access.number == none)
      return scratch == Scratch::OfCrew ? onChip : coalesced;
    // Inferred scratch has a stamp beside each element.
    return tree.kernel.arrays[described.array].storage == Storage::Private ? scattered
                                                                           : 2 * scattered;
  }
  if (across == none)
    return coalesced;
  const Value &offset = tree.footprint.shapes[access.number].offset;
  if (Wide stride = magnitude(offset.strides[across]))
    return std::min(perByte * double(stride), scattered);
  if (!offset.isAffine() && tree.model.nodes[described.offset].counters >> across & 1)
    return scattered;
  return described.writes() ? contended : onChip;
}

double Costs::ofStep(Index loop, Index across, Scratch scratch) const {
  auto [entry, isNew] =
      known.try_emplace({loop, across, scratch}, tree.kernel.costs[tree.loops[loop].region]);
  for (const TreeAccess &access : tree.accesses)
    if (isNew && access.loop == loop)
      entry->second += ofAccess(access, across, scratch);
  return entry->second;
}

double Costs::ofWholeStep(Index loop, Index across, Scratch scratch) const {
  double cost = ofStep(loop, across, scratch);
  for (Index child : tree.loops[loop].children)
    cost += typicalTrips(child) * ofWholeStep(child, across, scratch);
  return cost;
}

} // namespace tornado::runtime
