#include "Residency/Retention.h"

#include "Host/Hooks.h"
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

std::unique_ptr<Retention> Retention::over(ByteRange span, FileStamp::Time since) {
  bool isWatched = sizeOf(span) > mostComparedBytes && !isEmpty(wholePagesIn(span));
  if (isWatched && !PageWatch::isAvailable())
    return nullptr;
  std::unique_ptr<Retention> made(new Retention);
  made->pages = isWatched ? wholePagesIn(span) : ByteRange{span.end, span.end};
  std::optional<ByteRange> block = liveBlockAt(span.begin);
  made->isOneObject =
      contains(block ? *block : staticObjectAt(span.begin).value_or(ByteRange{}), span);
  if (block = heapBlockAt(span.begin); block && contains(*block, span) && isTrackedBlock(*block))
    made->block = block;
  if (!made->findBacking(span, since))
    return nullptr;
  if (isWatched)
    made->watch = PageWatch::over(made->pages, made->file.has_value());
  if (isWatched && !made->watch)
    return nullptr;
  made->ends[0].range = {span.begin, made->pages.begin};
  made->ends[1].range = {made->pages.end, span.end};
  for (Snapshot &end : made->ends)
    end.contents.resize(sizeOf(end.range));
  return made;
}

/// False if others can change the memory unnoticed.
bool Retention::findBacking(ByteRange span, FileStamp::Time since) {
  // Reading the list of mappings is slow.
  bool mayBeMapped = programsHooks().mapsMemory && !isInMainHeap(span);
  if (isEmpty(pages) ? !mayBeMapped || isOneObject || contains(threadsStack(), span)
                     : block && (isOneObject || !mayBeMapped))
    return true;
  // A static array may begin in the last page of its executable's data.
  std::optional<Backing> backing = privateBackingOf(isOneObject ? pages : span);
  if (backing && backing->inode)
    file = FileStamp::of(backing->path, backing->inode, since);
  return backing && (file || !backing->inode);
}

ByteRange Retention::pagesAround(ByteRange range) const {
  std::size_t page = getpagesize();
  range = intersection(range, pages);
  return {range.begin - range.begin % page, roundUp(range.end, page)};
}

bool Retention::add(const IntervalSet &agreed, const IntervalSet &used) {
  if (file && !file->isCurrent())
    return false;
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
  if (file && !file->isCurrent())
    return {};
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

void RetentionBackoff::note(std::uintptr_t array, Outcome outcome) {
  constexpr std::size_t mostRecords = 4096;
  constexpr unsigned mostFailures = 10;
  if (outcome == Outcome::Paid) {
    records.erase(array);
    return;
  }
  if (records.size() == mostRecords)
    records.clear();
  Record &record = records[array];
  record.failures = std::min(record.failures + (outcome == Outcome::Harmful ? 2 : 1), mostFailures);
  // One useless time is free, since buffers that take turns are overwritten every other time.
  record.pause = (1U << record.failures) - 2;
}

} // namespace tornado::runtime
