#include "Planning/Demands.h"

#include "Residency/Pattern.h"
#include "Support/Settings.h"

#include <map>

using tornado::bundle::Storage;
using Kind = tornado::bundle::Access::Kind;

namespace tornado::runtime {
namespace {

bool hasScatteredRows(const ArrayUse &use, std::uint64_t largestBuffer) {
  constexpr std::size_t tolerableFactor = 4, tolerableWaste = 4 << 20;
  std::size_t used = 0;
  for (const auto &[pointer, row] : use.rows)
    used += sizeOf(row.bytes);
  return !use.rows.empty() &&
         sizeOf(extentOf(use)) >
             std::min(used * tolerableFactor + tolerableWaste, largestBuffer / 2);
}

/// Whether no whole page fits between its runs.
bool touchesEachPage(const Pattern &pattern) {
  constexpr std::size_t smallestPage = 4096;
  std::size_t reach = pattern.run;
  for (Pattern::Repeat repeat : pattern.repeats) {
    if (repeat.stride >= reach + smallestPage)
      return false;
    reach += repeat.stride * (repeat.count - 1);
  }
  return true;
}

void appendJoined(std::vector<ByteRange> &ranges, ByteRange range) {
  if (!ranges.empty() && ranges.back().end == range.begin)
    ranges.back().end = range.end;
  else
    ranges.push_back(range);
}

/// The accesses to one segment.
struct Uses {
  std::vector<ByteRange> needed, certainlyRead, certainlyWritten, maybeWritten, besideCertain;
  std::vector<Pattern> reads, writes;
  /// The runs of sparse patterns, which are many, and mostly the same for several accesses.
  IntervalSet runsRead, runsWritten;

  void addRead(const Pattern &pattern) {
    if (pattern.repeats.empty())
      certainlyRead.push_back(pattern.extent());
    // The rows are worth listing only where each wait for messages would drop them otherwise.
    else if (auto rows = settings().localRank ? pattern.intervals() : std::nullopt)
      certainlyRead.insert(certainlyRead.end(), rows->begin(), rows->end());
    // Small gaps are faster to send along.
    std::optional<IntervalSet> sparse =
        pattern.bytes() < sizeOf(pattern.extent()) / 2 ? pattern.intervals() : std::nullopt;
    if (sparse)
      runsRead.take(std::move(*sparse));
    else
      addWithGaps(pattern, needed);
  }

  void addWithGaps(const Pattern &pattern, std::vector<ByteRange> &ranges) {
    ranges.push_back(pattern.extent());
    if (touchesEachPage(pattern))
      besideCertain.push_back(pattern.extent());
  }

  void add(const bundle::Access &access, const Shape &shape, const ArrayUse &use) {
    // A checked access may go anywhere within its array's bounds.
    ByteRange bytes = use.needsCheck && access.checkable ? use.bytes : shape.bytes;
    if (isEmpty(bytes))
      return;
    if (access.reads() && access.kind != Kind::Reread)
      shape.isCertain ? reads.push_back(patternOf(shape, use.base, access.size))
                      : needed.push_back(bytes);
    // Nothing is kept of a kernel that has failed.
    bool fillsPattern =
        shape.isCertain || (shape.isCertainUnlessFailing &&
                            shape.bytes == bytesAt(use.base, shape.offset.range, access.size));
    if (access.writes() && fillsPattern)
      writes.push_back(patternOf(shape, use.base, access.size));
    else if (access.writes())
      (use.isOverwritten ? certainlyWritten : maybeWritten).push_back(bytes);
  }

  void moveInto(Segment &segment) {
    for (const Pattern &pattern : merged(std::move(reads)))
      addRead(pattern);
    for (const Pattern &pattern : merged(std::move(writes)))
      if (std::optional<IntervalSet> exact = pattern.intervals())
        runsWritten.take(std::move(*exact));
      else
        addWithGaps(pattern, maybeWritten);
    segment.needed = runsRead;
    segment.needed.take(IntervalSet(std::move(needed)));
    segment.besideCertain = std::move(runsRead);
    segment.besideCertain.take(IntervalSet(std::move(besideCertain)));
    segment.certainlyRead = IntervalSet(std::move(certainlyRead));
    segment.certainlyWritten = std::move(runsWritten);
    segment.certainlyWritten.take(IntervalSet(std::move(certainlyWritten)));
    segment.maybeWritten = IntervalSet(std::move(maybeWritten)) - segment.certainlyWritten;
  }
};

} // namespace

ByteRange extentOf(const ArrayUse &use) {
  ByteRange extent = use.bytes;
  for (const auto &[pointer, row] : use.rows)
    extent = hull(extent, row.bytes);
  return extent;
}

IntervalSet spansOf(const Footprint &footprint) {
  std::vector<ByteRange> spans;
  for (Index index = 0; index < footprint.arrays.size(); ++index)
    if (footprint.model.kernel.arrays[index].storage != Storage::Private)
      spans.push_back(extentOf(footprint.arrays[index]));
  return IntervalSet(std::move(spans));
}

Demands::Demands(const Footprint &footprint, Options options) {
  const bundle::Kernel &kernel = footprint.model.kernel;
  std::vector<Segment> parts;
  auto addPart = [&](ByteRange bytes, Index array, bool isWritten, bool isPooled) {
    Segment &part = parts.emplace_back();
    part.bytes = bytes;
    part.name = kernel.arrays[array].name;
    const ArrayUse &use = footprint.arrays[array];
    part.base = use.rows.empty() ? use.base : use.rows.begin()->first;
    part.isWritten = isWritten;
    part.isPooled = isPooled;
    needsPool |= isPooled;
  };
  for (Index index = 0; index < kernel.arrays.size(); ++index) {
    const ArrayUse &use = footprint.arrays[index];
    if (hasScatteredRows(use, options.largestBuffer))
      for (const auto &[pointer, row] : use.rows)
        addPart(row.bytes, index, row.isWritten, /*isPooled=*/true);
    else if (kernel.arrays[index].storage != Storage::Private && !isEmpty(extentOf(use)))
      addPart(extentOf(use), index, use.isWritten, /*isPooled=*/false);
  }

  std::ranges::sort(parts, {}, [](const Segment &part) { return part.bytes.begin; });
  areDistinct = footprint.rowsAreOnlyRead();
  for (Segment &part : parts) {
    if (segments.empty() || !overlap(segments.back().bytes, part.bytes)) {
      segments.push_back(std::move(part));
      continue;
    }
    segments.back().bytes = hull(segments.back().bytes, part.bytes);
    segments.back().isWritten |= part.isWritten;
    segments.back().isPooled |= part.isPooled;
    areDistinct &= !segments.back().isWritten;
  }
  for (Segment &segment : segments)
    segment.isInPlace = footprint.rows.empty() &&
                        (segment.isWritten ? options.writesInPlace : options.readsInPlace);

  std::map<std::size_t, Uses> uses;
  for (Index index = 0; index < kernel.accesses.size(); ++index) {
    const bundle::Access &access = kernel.accesses[index];
    const ArrayUse &use = footprint.arrays[access.array];
    if (kernel.arrays[access.array].storage != Storage::Private && !isEmpty(use.bytes) &&
        segments[segmentOf(use.bytes)].needsMirror())
      uses[segmentOf(use.bytes)].add(access, footprint.shapes[index], use);
  }
  for (const ArrayUse &use : footprint.arrays)
    for (const auto &[pointer, row] : use.rows) {
      std::size_t segment = segmentOf(row.bytes);
      if (segments[segment].isPooled)
        break;
      Uses &own = uses[segment];
      appendJoined(own.needed, row.bytes);
      if (row.isWritten)
        appendJoined(own.maybeWritten, row.bytes);
    }
  const IntervalSet unowned(footprint.unowned);
  for (auto &[index, own] : uses) {
    Segment &segment = segments[index];
    own.moveInto(segment);
    if (unowned.meets(segment.bytes))
      segment.unowned = unowned & (segment.needed | segment.maybeWritten);
  }
}

std::size_t Demands::segmentOf(ByteRange bytes) const {
  return std::ranges::upper_bound(segments, bytes.begin, {},
                                  [](const Segment &segment) { return segment.bytes.begin; }) -
         segments.begin() - 1;
}

} // namespace tornado::runtime
