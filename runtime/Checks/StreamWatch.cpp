#include "Checks/StreamWatch.h"

#include "Checks/Verdicts.h"

namespace tornado::runtime {

StreamWatch *StreamWatch::instance() {
  static StreamWatch *const watch = settings().checks.races ? new StreamWatch : nullptr;
  return watch;
}

void StreamWatch::leave(const Residency &residency) {
  forgetDropped(residency);
  watched.clear();
  seen.clear();
  for (ByteRange range : residency.bytesOnDevices())
    for (ByteRange part : readablePartsOf(range)) {
      watched.push_back(part);
      seen.insert(seen.end(), pointerTo(part), pointerTo(part) + sizeOf(part));
    }
}

void StreamWatch::enter() {
  std::vector<ByteRange> changed;
  const std::byte *old = seen.data();
  for (ByteRange range : watched) {
    for (ByteRange part : readablePartsOf(range))
      for (std::uintptr_t byte = part.begin; byte < part.end; ++byte) {
        if (*pointerTo({byte, byte}) == old[byte - range.begin])
          continue;
        if (changed.empty() || changed.back().end != byte)
          changed.push_back({byte, byte});
        ++changed.back().end;
      }
    old += sizeOf(range);
  }
  stale.add(IntervalSet(std::move(changed)));
}

void StreamWatch::forgetDropped(const Residency &residency) {
  if (!stale.empty())
    stale = stale & residency.bytesOnDevices();
}

void StreamWatch::check(const CheckedRun &run, const Residency &residency) {
  forgetDropped(residency);
  for (Index index = 0; index < run.kernel.accesses.size() && !stale.empty(); ++index) {
    const bundle::Access &access = run.kernel.accesses[index];
    if (!access.reads() || access.kind == bundle::Access::Kind::Reread ||
        run.kernel.arrays[access.array].storage == bundle::Storage::Scratch)
      continue;
    forEachPart(run.footprint, access.array, [&](std::uintptr_t base, ByteRange used) {
      // An estimated range may include the array's neighbours.
      if (!stale.meets(used) ||
          !(run.footprint.shapes[index].isCertain || run.objectOf(access.array, base, used)))
        return;
      for (ByteRange range : stale &used)
        for (std::uintptr_t byte = range.begin; byte < range.end; ++byte)
          if (std::optional<std::uintptr_t> start = run.startOf(index, byte))
            reportFinding({.races = true},
                          run.title + " reads an old value of " +
                              run.elementAt(access.array, *start) + " at " +
                              run.loop.placeOf(index) +
                              ": the host has changed it outside the tasks, with no 'stream_in' "
                              "or 'invalidate'");
    });
  }
  for (const Segment &segment : run.demands.segments)
    stale.remove(segment.certainlyWritten);
}

} // namespace tornado::runtime
