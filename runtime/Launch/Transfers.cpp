#include "Launch/Transfers.h"

#include "Host/Mappings.h"

#include <cstring>

using tornado::bundle::Storage;
using Kind = tornado::bundle::Access::Kind;

namespace tornado::runtime {
namespace {

std::size_t sizeOf(ByteRange range) { return range.end - range.begin; }
void *pointerTo(ByteRange range) { return reinterpret_cast<void *>(range.begin); }

/// The parts of `ranges` outside `holes`. Both are sorted.
std::vector<ByteRange> without(const std::vector<ByteRange> &ranges,
                               const std::vector<ByteRange> &holes) {
  std::vector<ByteRange> rest;
  for (ByteRange range : ranges) {
    for (ByteRange hole : holes)
      if (overlap(range, hole)) {
        rest.push_back({range.begin, hole.begin});
        range.begin = hole.end;
      }
    rest.push_back(range);
  }
  std::erase_if(rest, isEmpty);
  return rest;
}

} // namespace

Transfers::Transfers(const Footprint &footprint, Stream &stream, const Options &options)
    : footprint(footprint), kernel(footprint.model.kernel), stream(stream), options(options) {
  findSegments();
  if (!footprint.rows.empty()) {
    sendPool();
    return;
  }
  planCopies();
  for (ByteRange bytes : uncertain) {
    // Another thread may change the bytes between, so the device gets the twin's.
    Twin &twin =
        twins.emplace_back(Twin{bytes, std::make_unique_for_overwrite<std::byte[]>(sizeOf(bytes))});
    std::memcpy(twin.original.get(), pointerTo(bytes), sizeOf(bytes));
    send(bytes, twin.original.get());
  }
  for (ByteRange bytes : without(needed, uncertain))
    send(bytes, pointerTo(bytes));
}

void Transfers::findSegments() {
  std::vector<Segment> parts;
  for (Index index = 0; index < kernel.arrays.size(); ++index)
    if (const ArrayUse &use = footprint.arrays[index];
        kernel.arrays[index].storage != Storage::Private && !isEmpty(use.bytes))
      parts.push_back({use.bytes, use.isWritten});
  for (const ArrayUse &use : footprint.arrays)
    for (const auto &[pointer, row] : use.rows)
      parts.push_back({row.bytes, row.isWritten});
  std::ranges::sort(parts, {}, [](const Segment &part) { return part.bytes.begin; });
  for (const Segment &part : parts) {
    if (segments.empty() || !overlap(segments.back().bytes, part.bytes)) {
      segments.push_back(part);
      continue;
    }
    segments.back().bytes = hull(segments.back().bytes, part.bytes);
    segments.back().isWritten |= part.isWritten;
    areDistinct &= !segments.back().isWritten;
  }

  bool isPooled = !footprint.rows.empty();
  areDistinct &= !isPooled;
  for (Segment &segment : segments) {
    segment.isInPlace =
        !isPooled && (segment.isWritten ? options.writesInPlace : options.readsInPlace);
    if (!isPooled || bufferSizes.empty())
      bufferSizes.push_back(0);
    // Each byte keeps its place within a word, and a copy starts on a line if the array can.
    constexpr std::size_t word = 8, line = 128;
    std::size_t lead = segment.bytes.begin % word;
    if (!isPooled && !segment.isInPlace)
      for (const ArrayUse &use : footprint.arrays)
        if (overlap(use.bytes, segment.bytes) && use.base % word == 0)
          lead = (segment.bytes.begin - use.base) % line;
    segment.buffer = bufferSizes.size() - 1;
    segment.offset = bufferSizes.back() + lead;
    bufferSizes.back() = segment.offset + sizeOf(segment.bytes);
    if (!segment.isInPlace)
      bufferSizes.back() = (bufferSizes.back() + word - 1) / word * word;
  }
  if (std::ranges::any_of(bufferSizes,
                          [&](std::size_t size) { return size > options.largestBuffer; }))
    throw Fallback(Fallback::Kind::Surprising,
                   "an array is larger than the device's largest buffer [tornado-device]");
  for (const Segment &segment : segments)
    if (std::size_t size = bufferSizes[segment.buffer]; segment.buffer == buffers.size())
      buffers.push_back(segment.isInPlace ? stream.wrap(reinterpret_cast<void *>(
                                                            segment.bytes.begin - segment.offset),
                                                        size, segment.isWritten)
                                          : stream.allocate(size));
}

void Transfers::planCopies() {
  for (Index index = 0; index < kernel.accesses.size(); ++index) {
    const bundle::Access &access = kernel.accesses[index];
    const ArrayUse &use = footprint.arrays[access.array];
    const Shape &shape = footprint.shapes[index];
    Storage storage = kernel.arrays[access.array].storage;
    if (storage == Storage::Private || isEmpty(use.bytes) || segmentOf(use.bytes).isInPlace)
      continue;
    // A checked access may go anywhere within its array's bounds.
    ByteRange bytes = use.needsCheck && access.checkable ? use.bytes : shape.bytes;
    if (isEmpty(bytes))
      continue;
    if (access.reads() && access.kind != Kind::Reread)
      needed.push_back(bytes);
    if (access.writes() && shape.isCertain)
      certain.push_back(patternOf(shape, use.base, access.size));
    else if (access.writes() && use.isOverwritten)
      certain.push_back({bytes.begin, sizeOf(bytes), {}});
    else if (access.writes())
      uncertain.push_back(bytes);
  }
  needed = united(std::move(needed));
  uncertain = united(std::move(uncertain));
}

void Transfers::sendPool() {
  pool.resize(bufferSizes[0]);
  for (const Segment &segment : segments) {
    std::memcpy(&pool[segment.offset], pointerTo(segment.bytes), sizeOf(segment.bytes));
    bytesToDevice += sizeOf(segment.bytes);
  }
  stream.write(*buffers[0], 0, pool.data(), pool.size());
}

const Transfers::Segment &Transfers::segmentOf(ByteRange bytes) const {
  return std::ranges::upper_bound(segments, bytes.begin, {},
                                  [](const Segment &segment) { return segment.bytes.begin; })[-1];
}

Transfers::Location Transfers::locate(std::uintptr_t pointer, ByteRange within) const {
  if (isEmpty(within))
    return footprint.rows.empty() ? Location{} : Location{buffers[0].get(), 0, bufferSizes[0]};
  const Segment &segment = segmentOf(within);
  return {buffers[segment.buffer].get(),
          std::int64_t(pointer - segment.bytes.begin + segment.offset),
          bufferSizes[segment.buffer]};
}

bool Transfers::changesHostInPlace() const {
  return std::ranges::any_of(
      segments, [](const Segment &segment) { return segment.isInPlace && segment.isWritten; });
}

/// Calls `visit` for each part of the range that lies in one segment.
template <class Visitor> void Transfers::forEachPart(ByteRange bytes, Visitor visit) const {
  for (const Segment *segment = &segmentOf(bytes);
       segment != segments.data() + segments.size() && overlap(segment->bytes, bytes); ++segment) {
    ByteRange part = intersection(segment->bytes, bytes);
    visit(part, locate(part.begin, part));
  }
}

void Transfers::send(ByteRange bytes, const void *from) {
  forEachPart(bytes, [&](ByteRange part, Location to) {
    stream.write(*to.buffer, to.offset,
                 static_cast<const std::byte *>(from) + (part.begin - bytes.begin), sizeOf(part));
  });
  bytesToDevice += sizeOf(bytes);
}

void Transfers::fetch() {
  for (const Segment &segment : segments)
    if (segment.isInPlace && segment.isWritten)
      stream.publish(*buffers[segment.buffer]);

  if (!pool.empty() && std::ranges::any_of(segments, &Segment::isWritten)) {
    std::vector<std::byte> changed(pool.size());
    stream.read(*buffers[0], 0, changed.data(), changed.size());
    for (const Segment &segment : segments)
      if (segment.isWritten) {
        storeChanges(segment.bytes, &pool[segment.offset], &changed[segment.offset]);
        bytesToHost += sizeOf(segment.bytes);
      }
    return;
  }

  for (const Twin &twin : twins)
    forEachPart(twin.bytes, [&](ByteRange part, Location from) {
      auto changed = std::make_unique_for_overwrite<std::byte[]>(sizeOf(part));
      stream.read(*from.buffer, from.offset, changed.get(), sizeOf(part));
      storeChanges(part, twin.original.get() + (part.begin - twin.bytes.begin), changed.get());
      bytesToHost += sizeOf(part);
    });
  auto sharesBuffer = [&](const Pattern &a, const Pattern &b) {
    return &segmentOf(a.extent()) == &segmentOf(b.extent());
  };
  for (const Pattern &pattern : merged(std::move(certain), sharesBuffer))
    if (std::ranges::none_of(
            uncertain, [&](ByteRange fetched) { return contains(fetched, pattern.extent()); })) {
      Location from = locate(pattern.begin, pattern.extent());
      bytesToHost += readPattern(stream, *from.buffer, from.offset, pattern);
    }
}

} // namespace tornado::runtime
