#include "Footprint/Bounds.h"

#include "Host/Mappings.h"

#include <span>

namespace tornado::runtime {

/// The readable part of the range that holds the anchor, or else is nearest to it.
ByteRange Bounds::readableAround(std::uintptr_t anchor, ByteRange range) {
  if (readable.has(range))
    return range;
  ByteRange nearest;
  auto distance = [&](ByteRange part) {
    return anchor < part.begin ? part.begin - anchor : anchor - std::min(anchor, part.end - 1);
  };
  for (ByteRange part : readablePartsOf(range))
    if (isEmpty(nearest) || distance(part) < distance(nearest))
      nearest = part;
  return nearest;
}

ByteRange bytesAt(std::uintptr_t base, Range offsets, unsigned size) {
  auto address = [&](Wide offset) {
    return std::uintptr_t(std::clamp<Wide>(std::intptr_t(base) + offset, 0, allMemory.end));
  };
  return {address(offsets.low), address(offsets.high + size)};
}

/// Long lists are mostly a few sorted ones in a row, on which a quicksort is at its worst.
static void sortByBegin(std::span<ByteRange> ranges) {
  constexpr std::size_t shortList = 32;
  if (std::ranges::is_sorted(ranges, {}, &ByteRange::begin))
    return;
  if (ranges.size() <= shortList) {
    std::ranges::sort(ranges, {}, &ByteRange::begin);
    return;
  }
  std::span first = ranges.first(ranges.size() / 2);
  sortByBegin(first);
  sortByBegin(ranges.subspan(first.size()));
  std::vector<ByteRange> sorted(ranges.size());
  std::ranges::merge(first, ranges.subspan(first.size()), sorted.begin(), {}, &ByteRange::begin,
                     &ByteRange::begin);
  std::ranges::copy(sorted, ranges.begin());
}

std::vector<ByteRange> united(std::vector<ByteRange> ranges) {
  std::erase_if(ranges, isEmpty);
  sortByBegin(ranges);
  std::size_t count = 0;
  for (ByteRange range : ranges)
    if (count == 0 || range.begin > ranges[count - 1].end)
      ranges[count++] = range;
    else
      ranges[count - 1].end = std::max(ranges[count - 1].end, range.end);
  ranges.resize(count);
  return ranges;
}

std::optional<ByteRange> Bounds::statedExtent(std::uintptr_t base) const {
  std::optional<ByteRange> stated;
  for (const auto &[pointer, extent] : sections)
    if (pointer == base)
      stated = hull(stated.value_or(ByteRange{}), extent);
  for (ByteRange elements : containers)
    if (!stated && overlap(elements, {base, base + 1}))
      stated = elements;
  // A reference to the first element is no word on its array.
  constexpr std::uintptr_t largestScalar = 8;
  for (ByteRange variable : variables)
    if (!stated && variable.begin == base && variable.end - base > largestScalar)
      stated = variable;
  return stated;
}

bool Bounds::isInVariable(ByteRange bytes) const {
  // A reference may have been bound to a null pointer's target.
  return bytes.begin >= nullPageEnd && std::ranges::any_of(variables, [&](ByteRange variable) {
           return contains(variable, bytes);
         });
}

void Bounds::noteIfUnowned(ByteRange bytes) {
  // Sending a short range again takes less time than a search for its object.
  constexpr std::size_t shortRange = 4096;
  auto isIn = [&](std::optional<ByteRange> object) { return object && contains(*object, bytes); };
  if (sizeOf(bytes) < shortRange ||
      !(isIn(heapBlockAt(bytes.begin, &readable)) || isInLoadedObject(bytes)))
    unowned.push_back(bytes);
}

std::optional<ByteRange> Bounds::confine(std::uintptr_t base, ByteRange wanted, bool isGuess) {
  if (base < nullPageEnd || isEmpty(wanted))
    return ByteRange{};
  if (std::optional<ByteRange> stated = statedExtent(base))
    return intersection(wanted, *stated);

  auto asUnowned = [&](ByteRange bytes) { return unowned.emplace_back(bytes); };
  // A pointer may lie outside its array, as one for subscripts from 1 does.
  std::uintptr_t anchor = std::clamp(base, wanted.begin, wanted.end - 1);
  // A table may have thousands of small rows, and the search for each would be in vain.
  if (anchor == base && !isGuess && sizeOf(wanted) < smallestTrackedBlock &&
      !contains(latestObject, wanted) && isInMainHeap(wanted) &&
      contains(smallBlockAt(base, readable).value_or(ByteRange{}), wanted))
    return asUnowned(readableAround(anchor, wanted));
  std::optional<ByteRange> object =
      contains(latestObject, wanted) ? latestObject : heapBlockAt(anchor, &readable);
  if (!object && !isInMainHeap(wanted))
    object = staticObjectAt(anchor);
  if (object)
    return readableAround(anchor, intersection(wanted, latestObject = *object));
  if (!isGuess) {
    ByteRange bytes = readableAround(anchor, wanted);
    return isInLoadedObject(bytes) ? bytes : asUnowned(bytes);
  }
  if (std::optional<ByteRange> block = smallBlockAt(base, readable))
    return asUnowned(readableAround(anchor, intersection(wanted, *block)));
  if (isInMainHeap({base, base + 1}))
    return asUnowned(readableAround(
        anchor, intersection(wanted, {anchor < base ? base - smallestTrackedBlock : base,
                                      base + smallestTrackedBlock})));
  // A caller's work array is seldom larger, and the kernel checks.
  constexpr std::uintptr_t largestLocalArray = 64 << 10;
  ByteRange stack = callersStack();
  if (!contains(stack, {base, base + 1}))
    return std::nullopt;
  std::uintptr_t end = std::min(stack.end, base + largestLocalArray);
  for (ByteRange variable : variables)
    end = variable.begin > base ? std::min(end, variable.begin) : end;
  return readableAround(anchor, intersection(wanted, {base, end}));
}

} // namespace tornado::runtime
