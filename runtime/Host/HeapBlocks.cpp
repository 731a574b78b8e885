#include "Heap/HeapMap.h"
#include "Host/HostMemory.h"
#include "Host/Loader.h"
#include "Host/Mappings.h"

#include <algorithm>

namespace tornado::runtime {
namespace {

static_assert(smallestTrackedBlock == HeapGranuleBytes);

const HeapMap *findMap() {
  std::lock_guard lock(loaderMutex);
  return heapFindMap();
}

/// Empty if no block starts in the address's granule.
ByteRange blockStartingNear(const HeapLeaf &leaf, std::uintptr_t address) {
  std::uint64_t entry = __atomic_load_n(&leaf.entries[heapEntryIndex(address)], __ATOMIC_RELAXED);
  std::uintptr_t begin = address - address % HeapGranuleBytes + entry % HeapGranuleBytes;
  return {begin, begin + (entry >> HeapGranuleBits)};
}

/// Visits the map at the address and at every `stride` bytes for `reach` bytes before it.
template <class Visitor>
void walkBack(const HeapMap &map, std::uintptr_t address, std::size_t reach, std::size_t stride,
              Visitor visit) {
  constexpr std::uintptr_t leafBytes = std::uintptr_t{1} << HeapLeafBits;
  std::uintptr_t lowest = address - std::min(address, reach);
  // Just past the next place to visit, which keeps it from wrapping round at 0.
  std::uintptr_t end = address - address % stride + stride;
  while (end > lowest) {
    std::uintptr_t leafStart = (end - 1) - (end - 1) % leafBytes;
    if (const HeapLeaf *leaf = heapLeafAt(&map, leafStart))
      for (; end > std::max(leafStart, lowest); end -= stride)
        visit(*leaf, end - stride);
    end = leafStart;
  }
}

} // namespace

std::optional<ByteRange> heapBlockAt(std::uintptr_t address) {
  const HeapMap *map = findMap();
  if (!map)
    return std::nullopt;

  // Blocks that were freed unseen stay in the map, and nothing tells them from the live block that
  // took their place. The union of the candidates is sure to cover the live one.
  std::optional<ByteRange> found;
  auto consider = [&](ByteRange block) {
    if (address < block.begin || address >= block.end || (found && contains(*found, block)))
      return;
    if (!isInMainHeap(block) && !isMapped(block))
      return;
    found = found ? ByteRange{std::min(found->begin, block.begin), std::max(found->end, block.end)}
                  : block;
  };
  walkBack(*map, address, HeapSpanBytes, HeapGranuleBytes,
           [&](const HeapLeaf &leaf, std::uintptr_t at) { consider(blockStartingNear(leaf, at)); });
  walkBack(*map, address, __atomic_load_n(&map->largestSize, __ATOMIC_RELAXED), HeapSpanBytes,
           [&](const HeapLeaf &leaf, std::uintptr_t at) {
             if (auto start =
                     __atomic_load_n(&leaf.largeStarts[heapSpanIndex(at)], __ATOMIC_RELAXED))
               consider(blockStartingNear(leaf, start));
           });
  return found;
}

} // namespace tornado::runtime
