#include "Mapping/Strips.h"

#include "Mapping/Scratch.h"

#include <bit>

using tornado::bundle::none;

namespace tornado::runtime {
namespace {

/// A strip is a line of memory at most, and all of a loop's have to fit the registers.
constexpr unsigned mostBytesOfStrip = 128, mostBytesOfStrips = 256, shortestRound = 8;

/// How many steps an access takes until its strips begin or end at a multiple of so many bytes from
/// `base`. Nothing unless that is the same in each run of the loop.
std::optional<unsigned> stepsToBoundary(const Value &offset, std::uintptr_t base, unsigned level,
                                        unsigned bytes) {
  const std::int64_t stride = offset.strides[level];
  for (unsigned outer = 0; outer < level; ++outer)
    if (offset.strides[outer] % bytes)
      return std::nullopt;
  const std::uintptr_t first = base + std::uintptr_t(offset.rest.low),
                       distance = (stride > 0 ? -first : first - stride) % bytes;
  return distance % magnitude(stride) ? std::nullopt
                                      : std::optional(unsigned(distance / magnitude(stride)));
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
  StripUse use{stride > 0 ? StripUse::Way::Rising : StripUse::Way::Falling};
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

/// The strips of a loop that would gain and can be proved, by their numbers.
std::map<Index, StripUse> findUses(const LoopTree &tree, const Hazards &hazards, Index loop,
                                   Index across) {
  const std::vector<bundle::Strip> &strips = tree.kernel.phased.strips;
  const unsigned level = tree.loops[loop].level;
  std::map<Index, StripUse> uses;
  for (Index index = 0; index < strips.size(); ++index) {
    const bundle::Strip &strip = strips[index];
    // Neighbours that share a line of memory already use all of it.
    bool isCoalesced =
        across != none && magnitude(tree.footprint.shapes[strip.access].offset.strides[across]) <
                              shortestRound * tree.kernel.accesses[strip.access].size;
    auto isProved = [&](bundle::Strip other) {
      bool isBoundToIt =
          other.access == strip.access || (strip.store != none && other.store == strip.store);
      return !isBoundToIt || useOf(tree, hazards, other, level);
    };
    if (tree.accesses[strip.access].loop == loop && !isCoalesced &&
        std::ranges::all_of(strips, isProved))
      uses[index] = *useOf(tree, hazards, strip, level);
  }
  return uses;
}

} // namespace

void chooseStrips(const LoopTree &tree, const Hazards &hazards, Index loop, Index across,
                  Phases &phases) {
  const Footprint &footprint = tree.footprint;
  const unsigned level = tree.loops[loop].level;
  auto accessOf = [&](Index strip) { return tree.kernel.phased.strips[strip].access; };
  std::optional<Range> trips = footprint.trips[tree.loops[loop].region];
  std::map<Index, StripUse> uses = findUses(tree, hazards, loop, across);
  if (uses.empty() || !trips || !areArraysDistinct(footprint))
    return;

  // The rounds are aligned for a store if there is one. A line that is written in parts costs most.
  Index leading = accessOf(uses.begin()->first);
  unsigned widest = 0, bytesOfStep = 0;
  for (const auto &[strip, use] : uses) {
    const bundle::Access &access = tree.kernel.accesses[accessOf(strip)];
    leading = access.writes() ? accessOf(strip) : leading;
    widest = std::max(widest, access.size);
    bytesOfStep += use.stepsBack ? 0 : access.size;
  }
  const unsigned steps = std::bit_floor(unsigned(
      std::min<Wide>({mostBytesOfStrip / widest, mostBytesOfStrips / bytesOfStep, trips->high})));
  if (steps < shortestRound)
    return;

  // A buffer has the base of its array at the start of a line.
  const unsigned lead = trips->high < 4 * steps
                            ? 0
                            : stepsToBoundary(footprint.shapes[leading].offset, 0, level,
                                              steps * tree.kernel.accesses[leading].size)
                                  .value_or(0);
  phases.loops[loop].rounds = {steps, lead};
  phases.longestStrip = std::max(phases.longestStrip, steps);
  for (auto [strip, use] : uses) {
    const bundle::Access &access = tree.kernel.accesses[accessOf(strip)];
    const unsigned width = bundle::vectorBytes / access.size;
    // Each round is some whole vectors long.
    if (std::optional<unsigned> ahead =
            stepsToBoundary(footprint.shapes[accessOf(strip)].offset,
                            footprint.arrays[access.array].base, level, bundle::vectorBytes))
      use.singles = (use.way == StripUse::Way::Rising ? *ahead - lead : lead - *ahead) % width;
    phases.strips[strip] = use;
  }
}

} // namespace tornado::runtime
