#include "Execution/RowPool.h"

#include "Planning/Plan.h"

#include <cstring>

namespace tornado::runtime {

RowPool::RowPool(std::span<const Segment> segments, Queue &queue, const DeviceInfo &device,
                 const Cause &cause)
    : segments(segments), queue(queue), device(device), cause(cause) {
  // Each byte keeps its place within a word.
  constexpr std::size_t word = 8;
  // Asking about each of many short rows would cost more than copying them.
  constexpr std::size_t longRow = 64 << 10;
  for (const Segment &segment : segments)
    if (segment.isPooled && sizeOf(segment.bytes) >= longRow)
      requireCopyable(segment.bytes, segment.name);
  std::size_t size = 0;
  for (const Segment &segment : segments) {
    offsets.push_back(size + segment.bytes.begin % word);
    if (segment.isPooled)
      size = roundUp(offsets.back() + sizeOf(segment.bytes), word);
  }
  buffer = queue.allocate(size);
  sent.resize(size);
  for (std::size_t index = 0; index < segments.size(); ++index)
    if (ByteRange bytes = segments[index].bytes; segments[index].isPooled)
      std::memcpy(&sent[offsets[index]], pointerTo(bytes), sizeOf(bytes));
  noteCopy({device, std::ranges::find_if(segments, &Segment::isPooled)->name, true, size,
            queue.write(*buffer, 0, sent.data(), {size})},
           cause, {});
}

void RowPool::fetch() {
  auto comesBack = [](const Segment &segment) { return segment.isPooled && segment.isWritten; };
  auto written = std::ranges::find_if(segments, comesBack);
  if (written == segments.end())
    return;
  std::vector<std::byte> changed(sent.size());
  noteCopy({device, written->name, false, sent.size(),
            queue.read(*buffer, 0, changed.data(), {sent.size()})},
           cause.because("its rows lie too far apart to stay on the device"), {});
  for (std::size_t index = 0; index < segments.size(); ++index)
    if (comesBack(segments[index]))
      storeChanges(segments[index].bytes, &sent[offsets[index]], &changed[offsets[index]]);
}

} // namespace tornado::runtime
