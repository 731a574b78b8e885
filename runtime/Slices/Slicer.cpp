#include "Slices/Slicer.h"

#include "Execution/KernelCall.h"

using tornado::bundle::Storage;

namespace tornado::runtime {

Slicer::Slicer(const Plan &whole, const Arguments &arguments)
    : whole(whole), trips(whole.geometry.counts[0]), arguments(arguments) {}

Footprint Slicer::footprintOf(Slice slice, Evaluator &evaluator) const {
  slice.loopTrips = trips;
  slice.mayBeUndone = whole.mayBeUndone;
  Footprint footprint(whole.footprint.model, evaluator, slice);
  for (Index index = 0; index < footprint.arrays.size(); ++index) {
    // An `out` clause says nothing of what a part of the iterations writes.
    footprint.arrays[index].isOverwritten = false;
    Storage storage = whole.kernel.arrays[index].storage;
    if (const ArrayUse &all = whole.footprint.arrays[index];
        all.needsCheck && storage != Storage::Private && storage != Storage::Rows)
      footprint.limit(index, all.bytes);
  }

  double points = 1;
  for (Index region : whole.kernel.nest)
    points *= footprint.trips[region] ? double(footprint.trips[region]->high) : 1;
  if (whole.kernel.stateBytes && points >= double(std::uint64_t(1) << sliceStampBits))
    throw Fallback(Fallback::Kind::Surprising,
                   "a part of it has too many iterations to keep in order [tornado-too-large]");
  return footprint;
}

IntervalSet writesOf(const Segment &segment) {
  return segment.isInPlace && segment.isWritten ? segment.bytes
                                                : segment.certainlyWritten | segment.maybeWritten;
}

void WriteSets::add(const Plan &slice, const IntervalSet &ignored) {
  for (const Segment &segment : slice.demands.segments)
    for (ByteRange bytes : writesOf(segment) - ignored)
      writes.push_back({bytes, &segment.name});
  // An iteration may read what an earlier one has left there.
  for (Index index = 0; index < slice.arrays.size(); ++index)
    if (slice.kernel.arrays[index].storage == Storage::Scratch &&
        !ignored.meets(slice.footprint.arrays[index].bytes))
      scratch = slice.kernel.arrays[index].name;
}

std::optional<std::string> WriteSets::findConflict() {
  std::ranges::sort(writes, {}, [](const Written &written) { return written.bytes.begin; });
  auto found = std::ranges::adjacent_find(
      writes, [](const Written &a, const Written &b) { return overlap(a.bytes, b.bytes); });
  return found == writes.end() ? scratch : *found->name;
}

} // namespace tornado::runtime
