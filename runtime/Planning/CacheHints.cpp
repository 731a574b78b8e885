#include "Planning/CacheHints.h"

namespace tornado::runtime {
namespace {

/// A driver reports one cache, of which a large processor has several.
constexpr std::uint64_t leastCachePerCore = 4 << 20;
/// What one access has fetched is still in a core's own cache when another this far behind comes.
constexpr Wide nearBytes = 128 << 10;
/// The lines at the ends of a run are written in parts, which is slow without a cache.
constexpr Wide shortestBypassingRun = 2 << 10;

class CacheHintFinder {
public:
  CacheHintFinder(const Footprint &footprint, unsigned level)
      : footprint(footprint), accesses(footprint.model.kernel.accesses), level(level) {
    for (Index index = 0; index < std::min<std::size_t>(accesses.size(), bundle::accessesInMask);
         ++index)
      if (footprint.model.regions[accesses[index].region].depth == level + 1 &&
          offsetOf(index).isAffine() && offsetOf(index).strides[level] == accesses[index].size)
        runs.push_back(index);
  }

  CacheHints find(std::uint64_t cacheBytes) const {
    CacheHints cacheHints;
    Wide total = 0;
    for (Index index : runs)
      total += isLeading(index) ? bytesOf(index) : 0;
    for (Index index : runs) {
      if (total >= 2 * Wide(cacheBytes) && mayBypass(index))
        cacheHints.bypassing |= std::uint64_t(1) << index;
      else if (total >= cacheBytes && isLeading(index) && bytesOf(index) > nearBytes)
        cacheHints.prefetched |= std::uint64_t(1) << index;
    }
    return cacheHints;
  }

private:
  const Value &offsetOf(Index access) const { return footprint.shapes[access].offset; }

  /// The most trips of the loop at level `at` around an access, or 0 if they are not known.
  Wide tripsAt(Index access, unsigned at) const {
    const auto &regions = footprint.model.kernel.regions;
    for (Index region = accesses[access].region; region != bundle::none;
         region = regions[region].parent)
      if (regions[region].kind == bundle::Region::Kind::Loop &&
          footprint.model.regions[region].depth == at + 1)
        return footprint.trips[region] ? footprint.trips[region]->high : 0;
    return 0;
  }

  Wide runBytes(Index access) const { return tripsAt(access, level) * accesses[access].size; }

  /// An access may skip a part of its extent, or visit it several times.
  Wide bytesOf(Index access) const {
    Wide extent = sizeOf(footprint.shapes[access].bytes), bytes = runBytes(access);
    for (unsigned outer = 0; outer < level && bytes < extent; ++outer)
      bytes *= offsetOf(access).strides[outer] ? tripsAt(access, outer) : 1;
    return std::min(bytes, extent);
  }

  /// Whether no other access has just been where this one goes.
  bool isLeading(Index access) const {
    return std::ranges::none_of(runs, [&](Index other) {
      Wide lead = offsetOf(other).rest.low - offsetOf(access).rest.low;
      return accesses[other].array == accesses[access].array &&
             offsetOf(other).strides == offsetOf(access).strides &&
             (lead ? lead > 0 && lead <= nearBytes : other < access);
    });
  }

  bool mayBypass(Index access) const {
    const bundle::Access &store = accesses[access];
    return !store.reads() && runBytes(access) >= shortestBypassingRun &&
           bytesOf(access) > nearBytes &&
           std::ranges::count(accesses, store.array, &bundle::Access::array) == 1;
  }

  const Footprint &footprint;
  const std::vector<bundle::Access> &accesses;
  unsigned level;
  /// The accesses that go from one element to the next.
  std::vector<Index> runs;
};

} // namespace

CacheHints findCacheHints(const Footprint &footprint, const DeviceInfo &device, unsigned level) {
  if (!device.cacheBytes)
    return {};
  return CacheHintFinder(footprint, level)
      .find(std::max(device.cacheBytes, device.computeUnits * leastCachePerCore));
}

} // namespace tornado::runtime
