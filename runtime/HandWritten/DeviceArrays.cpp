#include "HandWritten/DeviceArrays.h"

#include "Support/Encoding.h"
#include "Support/Messages.h"
#include "Support/Settings.h"

#include <cstring>
#include <numeric>

namespace tornado::runtime {
namespace {

/// What every device allows.
constexpr std::size_t constantMemoryBytes = 64 << 10;

/// OpenCL C aligns a vector by its size, and the host may not.
bool isAlignedForDevice(const HostArray &array) {
  constexpr std::uint64_t widestVector = 128;
  return array.pointer % std::min(array.elementSize & -array.elementSize, widestVector) == 0;
}

} // namespace

void HostArray::add(const HostArray &other) {
  needed.add(other.needed);
  certainlyRead.add(other.certainlyRead);
  certainlyWritten.add(other.certainlyWritten);
  maybeWritten = (maybeWritten | other.maybeWritten) - certainlyWritten;
  elementSize = std::lcm(elementSize, other.elementSize);
  isConstant |= other.isConstant;
}

DeviceArrays::DeviceArrays(std::vector<HostArray> arrays, const Venue &venue) : venue(venue) {
  for (HostArray &array : arrays) {
    auto same = std::ranges::find_if(places, [&](const Place &place) {
      return place.array.pointer == array.pointer && place.array.rows == array.rows;
    });
    placeOfArray.push_back(same - places.begin());
    if (same == places.end())
      places.push_back({std::move(array)});
    else
      same->array.add(array);
  }
  refuseOverlaps();
  for (Place &place : places)
    if (!place.array.rows.empty())
      gather(place);
    else if (IntervalSet used = place.array.used(); !used.empty())
      place.span = {place.array.pointer, used.extent().end};

  makeSegments();
  auto bind = [&] {
    return venue.residency.bind(segments, venue.device, venue.queue, venue.properties.memoryLimit,
                                venue.cause);
  };
  try {
    bindings = bind();
  } catch (const DeviceError &error) {
    if (settings().logFallback)
      logLine(std::string("a hand-written kernel tries again on an emptied device: ") +
              error.what());
    // Other programs may hold a part of the device's memory.
    venue.residency.evictAll(venue.cause.because("the device's memory is full"));
    bindings = bind();
  }
  for (std::size_t index = 0; index < segments.size(); ++index)
    if (Replica *replica = bindings[index].replica)
      replica->order(venue.queue, segments[index].isWritten);
  venue.residency.hasQueuedWork = true;
  for (Place &place : places)
    if (!isEmpty(place.span))
      giveBuffer(place);
}

/// With a buffer each, one would not see what is written to the other.
void DeviceArrays::refuseOverlaps() const {
  for (const Place &writer : places) {
    IntervalSet written = writer.array.written();
    for (const Place &other : places)
      if (&other != &writer && !written.empty() && !(written & other.array.used()).empty())
        throw Fallback(Fallback::Kind::Surprising,
                       inQuotes(writer.array.name) + " is written and overlaps " +
                           inQuotes(other.array.name) +
                           ", which starts elsewhere [tornado-overlap]");
  }
}

void DeviceArrays::makeSegments() {
  std::vector<Place *> sorted;
  for (Place &place : places)
    if (!isEmpty(place.span))
      sorted.push_back(&place);
  std::ranges::sort(sorted, {}, [](const Place *place) { return place->span.begin; });
  for (Place *place : sorted) {
    const HostArray &array = place->array;
    bool isAlone = segments.empty() || !overlap(segments.back().bytes, place->span);
    if (isAlone) {
      Segment &added = segments.emplace_back();
      added.name = array.name;
      added.base = array.pointer;
    }
    place->segment = segments.size() - 1;
    Segment &segment = segments.back();
    segment.bytes = hull(segment.bytes, place->span);
    segment.isInPlace = isAlone && venue.mayWorkInPlace && isAlignedForDevice(array);
    segment.isWritten |= !array.written().empty();
    segment.needed.add(array.needed);
    segment.certainlyRead.add(array.certainlyRead);
    segment.certainlyWritten.add(array.certainlyWritten);
    segment.maybeWritten.add(array.maybeWritten);
  }
}

void DeviceArrays::giveBuffer(Place &place) {
  const HostArray &array = place.array;
  const Replica *replica = bindings[place.segment].replica;
  if (replica && replica->offsetOf(array.pointer) == 0 &&
      !(array.isConstant && replica->bufferBytes() > constantMemoryBytes)) {
    place.buffer = &replica->buffer();
    return;
  }
  place.own = replica ? venue.queue.allocate(sizeOf(place.span))
                      : venue.queue.wrap(pointerTo(place.span), sizeOf(place.span),
                                         segments[place.segment].isWritten);
  place.buffer = place.own.get();
  if (ByteRange given = (array.needed | array.maybeWritten).extent(); replica && !isEmpty(given))
    venue.queue.copy(*place.own, given.begin - array.pointer, replica->buffer(),
                     replica->offsetOf(given.begin), sizeOf(given));
}

void DeviceArrays::gather(Place &place) {
  const HostArray &array = place.array;
  Cause cause = venue.cause.because("its rows are gathered");
  if (array.written().empty())
    venue.residency.read(array.needed, cause);
  else
    venue.residency.write(array.used(), cause);
  place.own = venue.queue.allocate(array.rows.size() * sizeOf(array.rows[0]));
  place.buffer = place.own.get();
  if (array.needed.empty())
    return;
  for (ByteRange row : array.rows)
    place.packed.insert(place.packed.end(), pointerTo(row), pointerTo(row) + sizeOf(row));
  std::size_t bytes = place.packed.size();
  noteCopy({venue.device.info(), array.name, true, bytes,
            venue.queue.write(*place.own, 0, place.packed.data(), {bytes})},
           cause, {});
}

void DeviceArrays::scatter(const Place &place) {
  const HostArray &array = place.array;
  std::vector<std::byte> changed(array.rows.size() * sizeOf(array.rows[0]));
  noteCopy({venue.device.info(), array.name, false, changed.size(),
            venue.queue.read(*place.own, 0, changed.data(), {changed.size()})},
           venue.cause.because("its rows are scattered"), {});
  std::size_t offset = 0;
  for (ByteRange row : array.rows) {
    if (place.packed.empty())
      std::memcpy(pointerTo(row), &changed[offset], sizeOf(row));
    else
      storeChanges(row, &place.packed[offset], &changed[offset]);
    offset += sizeOf(row);
  }
}

void DeviceArrays::logLaunch(const std::string &what) {
  std::vector<Step> after;
  for (std::size_t index = 0; index < segments.size(); ++index)
    if (const Replica *replica = bindings[index].replica)
      for (Step step : replica->stepsBefore(segments[index].isWritten))
        after.push_back(step);
  Step step = logStep("launch " + what + " on " + venue.device.info().label, after);
  for (std::size_t index = 0; index < segments.size(); ++index)
    if (Replica *replica = bindings[index].replica)
      replica->noteStep(step, segments[index].isWritten);
}

void DeviceArrays::finish(const std::function<bool(ByteRange)> &mayStay) {
  Residency &residency = venue.residency;
  for (const Place &place : places) {
    IntervalSet written = place.own ? place.array.written() : IntervalSet();
    if (written.empty())
      continue;
    if (!place.array.rows.empty())
      scatter(place);
    else if (const Replica *replica = bindings[place.segment].replica)
      for (ByteRange range : written)
        venue.queue.copy(replica->buffer(), replica->offsetOf(range.begin), *place.own,
                         range.begin - place.array.pointer, sizeOf(range));
    else
      venue.queue.finish();
  }
  for (std::size_t index = 0; index < segments.size(); ++index)
    if (bindings[index].replica) {
      residency.noteWrites(segments[index], bindings[index]);
      residency.noteUse(bindings[index], segments[index].isWritten, venue.cause.account);
    }

  if (venue.properties.mode == Mode::Blocking || std::ranges::any_of(segments, &Segment::isInPlace))
    residency.wait(venue.cause);
  else if (venue.properties.mode == Mode::OutOfOrder)
    venue.queue.start();
  for (const Segment &segment : segments)
    if (!mayStay(segment.bytes) && residency.meets(segment.bytes))
      residency.mayWrite(segment.bytes, venue.cause.because("it cannot stay after this launch"));
}

} // namespace tornado::runtime
