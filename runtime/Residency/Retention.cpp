#include "Residency/Retention.h"

#include "Host/Mappings.h"
#include "Support/Rounding.h"

#include <cstring>

#include <unistd.h>

namespace tornado::runtime {
namespace {

/// Comparing so many bytes takes about as long as the system calls of a watch.
constexpr std::size_t mostComparedBytes = 64 << 10;

ByteRange wholePagesIn(ByteRange range) {
  std::size_t page = getpagesize();
  return {roundUp(range.begin, page), range.end - range.end % page};
}

/// The program may have freed or protected the memory.
bool canBeCompared(ByteRange range) { return isReadable(range) && canBeCopied(range); }

} // namespace

std::unique_ptr<Retention> Retention::over(ByteRange span) {
  std::unique_ptr<Retention> made(new Retention);
  made->pages = {span.end, span.end};
  if (ByteRange whole = wholePagesIn(span); sizeOf(span) > mostComparedBytes && !isEmpty(whole)) {
    made->pages = whole;
    made->watch = PageWatch::over(whole);
    if (!made->watch)
      return nullptr;
  }
  made->ends[0].range = {span.begin, made->pages.begin};
  made->ends[1].range = {made->pages.end, span.end};
  for (Snapshot &end : made->ends)
    end.contents.resize(sizeOf(end.range));
  std::optional<ByteRange> block = liveBlockAt(span.begin);
  made->isOneObject =
      contains(block ? *block : staticObjectAt(span.begin).value_or(ByteRange{}), span);
  if (block = heapBlockAt(span.begin); block && contains(*block, span) && isTrackedBlock(*block))
    made->block = block;
  return made;
}

ByteRange Retention::pagesAround(ByteRange range) const {
  std::size_t page = getpagesize();
  range = intersection(range, pages);
  return {range.begin - range.begin % page, roundUp(range.end, page)};
}

bool Retention::add(const IntervalSet &agreed, const IntervalSet &used) {
  // A snapshot that differed from the device's bytes could come to match the program's.
  IntervalSet comparable = isOneObject ? agreed : agreed & used;
  for (Snapshot &end : ends)
    if (IntervalSet within = comparable & end.range;
        !within.empty() && isReadable(within.extent())) {
      for (ByteRange range : within)
        std::memcpy(&end.contents[range.begin - end.range.begin], pointerTo(range), sizeOf(range));
      retained.add(within);
    }
  ByteRange around = pagesAround((agreed & pages).extent());
  if (isEmpty(around))
    return true;
  // Protecting a page again wipes out the trace of a write to the bytes that are retained there.
  auto [unwritten, watched] = watch->protect(around);
  protectedPages.add(around);
  bool isWatching = !watched.empty();
  retained.remove(IntervalSet(around) - IntervalSet(std::move(unwritten)));
  retained.add(agreed & IntervalSet(std::move(watched)));
  return isWatching;
}

IntervalSet Retention::unchangedIn(ByteRange range) const {
  IntervalSet asked = retained & range;
  ByteRange around = pagesAround((asked & pages).extent());
  std::vector<ByteRange> same =
      isEmpty(around) ? std::vector<ByteRange>() : watch->unwritten(around);
  for (const Snapshot &end : ends)
    if (IntervalSet within = asked & end.range; !within.empty() && canBeCompared(within.extent()))
      for (ByteRange part : within)
        if (!std::memcmp(&end.contents[part.begin - end.range.begin], pointerTo(part),
                         sizeOf(part)))
          same.push_back(part);
  return asked & IntervalSet(std::move(same));
}

void Retention::expectWrites(const IntervalSet &written) {
  retained.remove(written);
  IntervalSet faulting = written & protectedPages;
  ByteRange whole = wholePagesIn(faulting.extent());
  if (faulting.bytes() <= mostComparedBytes || isEmpty(whole) || retained.meets(whole))
    return;
  watch->unprotect(whole);
  protectedPages.remove(whole);
}

bool RetentionBackoff::allows(std::uintptr_t array) {
  auto found = records.find(array);
  if (found == records.end() || found->second.pause == 0)
    return true;
  --found->second.pause;
  return false;
}

void RetentionBackoff::note(std::uintptr_t array, bool hasPaid) {
  constexpr std::size_t mostRecords = 4096;
  constexpr unsigned mostFailures = 10;
  if (hasPaid) {
    records.erase(array);
    return;
  }
  if (records.size() == mostRecords)
    records.clear();
  Record &record = records[array];
  record.failures = std::min(record.failures + 1, mostFailures);
  // One failure is free, since buffers that take turns are overwritten every other time.
  record.pause = (1U << record.failures) - 2;
}

} // namespace tornado::runtime
