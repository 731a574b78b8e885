#include "Mapping/Strips.h"

#include "Mapping/Scratch.h"

#include <bit>

using tornado::bundle::none;

namespace tornado::runtime {
namespace {

/// A strip is a line of memory at most, and all of a loop's have to fit the registers.
constexpr unsigned mostBytesOfStrip = 128, mostBytesOfStrips = 256, shortestRound = 8;

/// Rounds are whole vectors long, so each starts at the same place within one if the first does.
std::optional<unsigned> singlesOf(const Value &offset, std::uintptr_t base, unsigned level) {
  const std::int64_t stride = offset.strides[level];
  for (unsigned outer = 0; outer < level; ++outer)
    if (offset.strides[outer] % bundle::vectorBytes)
      return std::nullopt;
  // A falling strip ends with its first step's element.
  std::uintptr_t edge = base + std::uintptr_t(offset.rest.low) - std::min<std::int64_t>(stride, 0);
  return edge % magnitude(stride)
             ? std::nullopt
             : std::optional(unsigned(-edge % bundle::vectorBytes / magnitude(stride)));
}

std::optional<StripUse> useOf(const LoopTree &tree, const Hazards &hazards, bundle::Strip strip,
                              unsigned level) {
  const Footprint &footprint = tree.footprint;
  const bundle::Access &access = tree.kernel.accesses[strip.access];
  const Value &offset = footprint.shapes[strip.access].offset;
  Contention contention = hazards.arrays[access.array];
  const std::int64_t stride = offset.strides[level];
  if (!offset.isAffine() || magnitude(stride) != access.size || contention.isClaimed ||
      contention.isAtomic || footprint.arrays[access.array].needsCheck)
    return std::nullopt;
  StripUse use{stride > 0 ? StripUse::Way::Rising : StripUse::Way::Falling,
               singlesOf(offset, footprint.arrays[access.array].base, level)};
  if (strip.store == none || strip.store == strip.access)
    return use;
  const Value &stored = footprint.shapes[strip.store].offset;
  Wide distance = stored.rest.low - offset.rest.low, stepsBack = distance / stride;
  if (stored.strides != offset.strides || distance % stride || stepsBack >= shortestRound)
    return std::nullopt;
  if (stepsBack > 0 || (stepsBack == 0 && strip.followsStore))
    use.stepsBack = unsigned(stepsBack);
  return use;
}

} // namespace

unsigned chooseStrips(const LoopTree &tree, const Hazards &hazards, Index loop, Index across,
                      std::vector<StripUse> &uses) {
  const Footprint &footprint = tree.footprint;
  const std::vector<bundle::Strip> &strips = tree.kernel.phased.strips;
  std::optional<Range> trips = footprint.trips[tree.loops[loop].region];
  if (!trips || std::ranges::any_of(footprint.arrays, [&](const ArrayUse &use) {
        return overlapsAnother(footprint, use);
      }))
    return 0;
  auto isProved = [&](bundle::Strip strip) {
    return useOf(tree, hazards, strip, tree.loops[loop].level).has_value();
  };

  std::vector<StripUse> chosen = uses;
  unsigned widest = 0, bytesOfStep = 0;
  for (Index index = 0; index < strips.size(); ++index) {
    const bundle::Strip &strip = strips[index];
    const unsigned size = tree.kernel.accesses[strip.access].size;
    // Neighbours that share a line of memory already use all of it.
    if (tree.accesses[strip.access].loop != loop ||
        (across != none &&
         magnitude(footprint.shapes[strip.access].offset.strides[across]) < shortestRound * size) ||
        !isProved(strip) || std::ranges::any_of(strips, [&](bundle::Strip other) {
          return strip.store != none && other.store == strip.store && !isProved(other);
        }))
      continue;
    chosen[index] = *useOf(tree, hazards, strip, tree.loops[loop].level);
    widest = std::max(widest, size);
    bytesOfStep += chosen[index].stepsBack ? 0 : size;
  }
  if (!widest)
    return 0;
  unsigned steps = std::bit_floor(unsigned(
      std::min<Wide>({mostBytesOfStrip / widest, mostBytesOfStrips / bytesOfStep, trips->high})));
  if (steps < shortestRound)
    return 0;
  uses = std::move(chosen);
  return steps;
}

} // namespace tornado::runtime
