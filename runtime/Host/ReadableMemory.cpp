#include "Host/HostMemory.h"
#include "Host/Mappings.h"
#include "Host/Protections.h"

#include <algorithm>

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" __attribute__((weak, visibility("default"))) void *
__asan_region_is_poisoned(void *, std::size_t);
// NOLINTEND(bugprone-reserved-identifier)

namespace tornado::runtime {
namespace {

constexpr std::size_t largestProbe = 64 << 10;

/// Tries what is cheaper than reading the list of mappings.
bool isPlainlyReadable(ByteRange range) {
  if (isOnLiveStack(range) || isInMainHeap(range) || isInLoadedObject(range))
    return true;
  if (range.end - range.begin <= largestProbe && probeReadable(range))
    return true;
  std::optional<ByteRange> block = heapBlockAt(range.begin);
  return block && contains(*block, range);
}

/// The range's end if nothing is poisoned.
std::uintptr_t firstPoisoned(ByteRange range) {
  void *found = __asan_region_is_poisoned
                    ? __asan_region_is_poisoned(reinterpret_cast<void *>(range.begin),
                                                range.end - range.begin)
                    : nullptr;
  return found ? reinterpret_cast<std::uintptr_t>(found) : range.end;
}

void appendUnpoisoned(ByteRange range, std::vector<ByteRange> &parts) {
  // AddressSanitizer can poison only a tail of each granule.
  constexpr std::uintptr_t granule = 8;
  while (range.begin < range.end) {
    // Asking about one byte first keeps a long poisoned stretch from being scanned at each step.
    bool startsPoisoned = firstPoisoned({range.begin, range.begin + 1}) == range.begin;
    std::uintptr_t poisoned = startsPoisoned ? range.begin : firstPoisoned(range);
    if (poisoned > range.begin)
      parts.push_back({range.begin, poisoned});
    range.begin = poisoned - poisoned % granule + granule;
  }
}

} // namespace

std::vector<ByteRange> readablePartsOf(ByteRange range) {
  std::vector<ByteRange> parts;
  if (range.begin >= range.end)
    return parts;
  if (isPlainlyReadable(range))
    appendUnpoisoned(range, parts);
  else
    for (ByteRange mapping : readableMappingsIn(range))
      appendUnpoisoned(mapping, parts);
  return parts;
}

bool isReadable(ByteRange range) {
  if (range.begin >= range.end)
    return range.begin == range.end;

  if (range.begin < nullPageEnd)
    return false;
  return (isPlainlyReadable(range) || readableMappingsIn(range) == std::vector{range}) &&
         firstPoisoned(range) == range.end;
}

bool ReadableMemory::has(ByteRange range) {
  // The listing takes about as long as so many answers without it.
  constexpr std::size_t questionsBeforeListing = 1024;
  if (++questions == questionsBeforeListing)
    mappings = readableMappingsWithoutFiles();
  return lists(range) ? firstPoisoned(range) == range.end : isReadable(range);
}

bool ReadableMemory::lists(ByteRange range) const {
  auto found = std::ranges::upper_bound(mappings, range.begin, {}, &ByteRange::end);
  return found != mappings.end() && range.begin < range.end && contains(*found, range);
}

bool canBeCopied(ByteRange range) {
  if (range.begin >= range.end || (range.end - range.begin <= largestProbe && probeReadable(range)))
    return true;
  return (isPlainlyReadable(range) && !mayHaveProtectedPages(range)) ||
         readableMappingsIn(range) == std::vector{range};
}

} // namespace tornado::runtime
