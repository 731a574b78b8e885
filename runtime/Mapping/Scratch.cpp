#include "Mapping/Scratch.h"

#include "Support/Rounding.h"

#include <bit>

using Space = tornado::runtime::ScratchHome::Space;

namespace tornado::runtime {

/// Each size is a kernel to build. So an array gets all of the local memory that costs no
/// occupancy, and the grids of a multigrid's levels share one kernel.
static void widen(ScratchHome &home, const Resources &resources, unsigned crewBits,
                  std::size_t arrays) {
  const Hardware &hardware = resources.hardware;
  std::uint64_t ofCrew =
      (std::uint64_t(hardware.localBytesPerUnit) << crewBits) / hardware.itemsPerUnit;
  auto free = std::int64_t(std::bit_floor(std::min(ofCrew, resources.localBytes / 2) / arrays));
  if (home.low >= 0 && home.high <= free) {
    home.low = 0;
    home.high = free;
  }
}

static bool overlapsAnother(const Footprint &footprint, const ArrayUse &written) {
  return written.isWritten && std::ranges::any_of(footprint.arrays, [&](const ArrayUse &other) {
           return &other != &written && overlap(written.bytes, other.bytes);
         });
}

bool areArraysDistinct(const Footprint &footprint) {
  return std::ranges::none_of(footprint.arrays, [&](const ArrayUse &use) {
    return overlapsAnother(footprint, use) || (use.isWritten && !use.rows.empty());
  });
}

/// Each iteration of the grid writes all that it reads. If it runs the producer just once, each
/// element that is read thus comes from one of that run's steps.
static bool canBeRecomputed(const LoopTree &tree, const bundle::ScratchArray &array,
                            const Phases &phases) {
  auto producer = std::ranges::find(tree.loops, array.producer, &LoopTree::Loop::region);
  // The compiler has compared the subscripts as if none wrapped round.
  constexpr Wide longest = 1 << 28;
  return producer != tree.loops.end() && producer->parent + 1 == phases.counts.size() &&
         areArraysDistinct(tree.footprint) &&
         std::ranges::all_of(tree.loops[producer->parent].children, [&](Index loop) {
           std::optional<Range> trips = tree.footprint.trips[tree.loops[loop].region];
           return trips && trips->high < longest;
         });
}

bool placeScratch(const LoopTree &tree, Conflicts &conflicts, const Resources &resources,
                  bool mayBeLocal, Phases &phases) {
  // A driver reserves this much for each work-item that the device can hold.
  constexpr std::int64_t mostPrivateBytes = 8192;
  const std::vector<bundle::ScratchArray> &scratch = tree.kernel.phased.scratch;
  std::int64_t privateRoom = mostPrivateBytes,
               localRoom = mayBeLocal ? std::int64_t(resources.localBytes) : 0;
  for (Index index = 0; index < scratch.size(); ++index) {
    const ScratchUse &use = *conflicts.useInStep(index, phases.counts.size() - 1);
    ScratchHome &home = phases.scratch.emplace_back(ScratchHome{
        Space::Slice, use.low, use.high, phases.sliceBytes, 0, !scratch[index].isUnusedAfter});
    // Its last iteration rewrites the bytes between its elements too.
    if (home.isKept && overlapsAnother(tree.footprint, tree.footprint.arrays[scratch[index].array]))
      return false;
    home.isRecomputed = phases.isStaged && canBeRecomputed(tree, scratch[index], phases);
    if (home.isRecomputed)
      continue;
    bool isShared = phases.crewBits && !conflicts.isMembersOwn(index, phases.loops);
    if (isShared && !home.isKept && mayBeLocal)
      widen(home, resources, phases.crewBits, scratch.size());
    auto bytes = std::int64_t(roundUp(home.high - (home.low & -8) + 8, 64));
    phases.meets |= isShared;
    if (std::int64_t &room = isShared ? localRoom : privateRoom; bytes <= room) {
      room -= bytes;
      home.space = isShared ? Space::Local : Space::Private;
    } else if (phases.crewBits && !isShared) {
      return false;
    } else {
      // Each crew's copy starts on a line of memory.
      home.bytes = roundUp(bytes, resources.hardware.lineBytes);
      phases.sliceBytes += home.bytes;
    }
  }
  if (!phases.sliceBytes)
    return true;
  phases.interleaved = phases.crewBits ? 1 : resources.hardware.subgroupWidth;
  phases.mostCrews = resources.workBytes / phases.sliceBytes;
  if (phases.isStaged)
    return phases.mostCrews >= phases.iterations();
  phases.mostCrews = std::min(phases.mostCrews, 2 * resources.itemsToFill() >> phases.crewBits);
  return phases.mostCrews >= (phases.crewBits ? 1 : resources.groupSize);
}

} // namespace tornado::runtime
