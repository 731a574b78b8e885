#include "Heap/HeapMap.h"
#include "Host/HostMemory.h"
#include "Host/Loader.h"
#include "Host/Mappings.h"

#include <algorithm>
#include <atomic>
#include <string_view>

#include <dlfcn.h>
#include <malloc.h>
#include <unistd.h>

namespace tornado::runtime {
namespace {

static_assert(smallestTrackedBlock == HeapGranuleBytes);

/// A map is never freed.
const HeapMap *findMap() {
  static constinit std::atomic<const HeapMap *> known = nullptr;
  if (!known) {
    std::lock_guard lock(loaderMutex);
    known = heapFindMap();
  }
  return known;
}

/// Empty if no block starts in the address's granule.
ByteRange blockStartingNear(const HeapLeaf &leaf, std::uintptr_t address) {
  std::uint64_t entry = __atomic_load_n(&leaf.entries[heapEntryIndex(address)], __ATOMIC_RELAXED);
  std::uintptr_t begin = address - address % HeapGranuleBytes + entry % HeapGranuleBytes;
  return {begin, begin + ((entry & ~TORNADO_HEAP_MARKS) >> HeapGranuleBits)};
}

std::uint64_t *entryOf(std::uintptr_t start) {
  const HeapMap *map = findMap();
  HeapLeaf *leaf = map ? heapLeafAt(map, start) : nullptr;
  return leaf ? &leaf->entries[heapEntryIndex(start)] : nullptr;
}

/// The loaded object that defines a symbol for the program.
Dl_info definerOf(const char *symbol) {
  Dl_info object{};
  if (void *address = dlsym(RTLD_DEFAULT, symbol))
    dladdr(address, &object);
  return object;
}

struct Allocators {
  bool mallocTellsSizes = false, newUsesMalloc = false, isGlibc = false;

  Allocators() {
    Dl_info sizes = definerOf("malloc_usable_size"), deletion = definerOf("_ZdlPv");
    const HeapMap *map = findMap();
    mallocTellsSizes = !(map && map->hasOtherWrappers) && sizes.dli_fbase &&
                       sizes.dli_fbase == definerOf("free").dli_fbase;
    isGlibc = mallocTellsSizes && sizes.dli_fbase == definerOf("gnu_get_libc_version").dli_fbase;
    std::string_view library = deletion.dli_fname ? deletion.dli_fname : "";
    newUsesMalloc =
        deletion.dli_fbase == definerOf("_ZdaPv").dli_fbase &&
        (deletion.dli_fbase == sizes.dli_fbase || library.find("/libstdc++.so") != library.npos ||
         library.find("/libc++") != library.npos);
  }
};

const Allocators &allocators() {
  static const Allocators found;
  return found;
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

BlockWatch::BlockWatch(std::uintptr_t start) {
  static_assert(mark == TORNADO_HEAP_WATCHED);
  if (std::uint64_t *found = entryOf(start);
      found && __atomic_fetch_or(found, mark, __ATOMIC_RELAXED))
    entry = found;
}

bool isTrackedBlock(ByteRange block) {
  return entryOf(block.begin) &&
         blockStartingNear(*heapLeafAt(findMap(), block.begin), block.begin) == block;
}

void noteUnescapedBlock(std::uintptr_t start) {
  // A small block has no entry, but may lie in the granule of a neighbour that has.
  if (std::uint64_t *entry = entryOf(start); entry && !findMap()->hasOtherWrappers)
    if (ByteRange block = blockStartingNear(*heapLeafAt(findMap(), start), start);
        block.begin == start && block.end > start)
      __atomic_fetch_or(entry, TORNADO_HEAP_UNESCAPED, __ATOMIC_RELAXED);
}

ByteRange unescapedBlockAt(std::uintptr_t address) {
  std::optional<ByteRange> block = heapBlockAt(address);
  return block &&
                 (__atomic_load_n(entryOf(block->begin), __ATOMIC_RELAXED) & TORNADO_HEAP_UNESCAPED)
             ? blockStartingNear(*heapLeafAt(findMap(), block->begin), block->begin)
             : ByteRange{};
}

std::optional<std::size_t> allocatedSize(std::uintptr_t start, bool isFromNew) {
  if (!allocators().mallocTellsSizes || (isFromNew && !allocators().newUsesMalloc))
    return std::nullopt;
  return malloc_usable_size(reinterpret_cast<void *>(start));
}

std::optional<ByteRange> heapBlockAt(std::uintptr_t address, const ReadableMemory *known) {
  const HeapMap *map = findMap();
  if (!map)
    return std::nullopt;

  // Blocks that were freed unseen stay in the map, and nothing tells them from the live block that
  // took their place. The union of the candidates is sure to cover the live one.
  std::optional<ByteRange> found;
  auto consider = [&](ByteRange block) {
    if (address < block.begin || address >= block.end || (found && contains(*found, block)))
      return;
    if (!isInMainHeap(block) && !(known && known->lists(block)) && !isMapped(block))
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

// `malloc_usable_size` may crash on a block that was freed unseen, so this reads the word in which
// glibc keeps the size. A block with pages of its own ends with them, and any other is followed by
// a word whose lowest bit says that it is in use.
std::optional<ByteRange> liveBlockAt(std::uintptr_t address) {
  constexpr std::size_t word = sizeof(std::size_t), flags = 7, hasOwnPages = 2, mostPadding = 64;
  std::optional<ByteRange> block = allocators().isGlibc ? heapBlockAt(address) : std::nullopt;
  auto wordBefore = [](std::uintptr_t at) -> std::size_t {
    return isInMainHeap({at - word, at}) || probeReadable({at - word, at})
               ? reinterpret_cast<const std::size_t *>(at)[-1]
               : 0;
  };
  if (!block)
    return std::nullopt;
  std::size_t header = wordBefore(block->begin), size = header & ~flags,
              wanted = block->end - block->begin;
  bool isLive =
      size > wanted &&
      (header & hasOwnPages ? (block->begin - 2 * word + size) % getpagesize() == 0
                            : size - wanted < mostPadding && (wordBefore(block->begin + size) & 1));
  return isLive ? std::optional(ByteRange{block->begin, block->begin + size - word}) : std::nullopt;
}

std::optional<ByteRange> smallBlockAt(std::uintptr_t start, ReadableMemory &readable) {
  constexpr std::size_t word = sizeof(std::size_t), alignment = 2 * word, placeFlags = 5;
  auto wordBefore = [&](std::uintptr_t at) -> std::size_t {
    return readable.has({at - word, at}) ? reinterpret_cast<const std::size_t *>(at)[-1] : 0;
  };
  std::size_t size =
      allocators().isGlibc && start % alignment == 0 ? wordBefore(start) & ~placeFlags : 0;
  bool isBlock = size > alignment && size <= smallestTrackedBlock + alignment &&
                 size % alignment == 0 && (wordBefore(start + size) & 1);
  return isBlock ? std::optional(ByteRange{start, start + size - word}) : std::nullopt;
}

} // namespace tornado::runtime
