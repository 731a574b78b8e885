#include "Launch/FootprintSummary.h"

#include "Planning/Demands.h"

#include <utility>

namespace tornado::runtime {

FootprintSummary::FootprintSummary(std::vector<std::int64_t> values, const Footprint &footprint,
                                   const Evaluator &evaluator)
    : key(std::move(values), footprint, evaluator),
      isComplete(!footprint.model.kernel.mayFail &&
                 std::ranges::none_of(footprint.arrays, &ArrayUse::needsCheck)),
      isLasting(!isComplete ||
                (evaluator.peeked.empty() && evaluator.scanned.empty() && !evaluator.hasAssumed)) {
  Demands demands(footprint, {.largestBuffer = UINT64_MAX});
  hasPool = demands.needsPool;
  for (const Segment &segment : demands.segments) {
    std::size_t read = (segment.needed | segment.maybeWritten).bytes(),
                written = segment.certainlyWritten.bytes() + segment.maybeWritten.bytes();
    if (segment.isPooled)
      read = written = sizeOf(segment.bytes);
    uses.push_back(
        {segment.bytes, read, segment.isWritten ? std::max<std::size_t>(written, 1) : 0});
    ByteRange changed = hull(segment.certainlyWritten.extent(), segment.maybeWritten.extent());
    writes.push_back(segment.isWritten && isEmpty(changed) ? segment.bytes : changed);
  }
  // Rows that lie far apart count as one range.
  if (demands.needsPool && uses.size() > footprint.arrays.size()) {
    DataUse all;
    for (const DataUse &use : uses)
      all = {hull(all.extent, use.extent), all.read + use.read, all.written + use.written};
    uses = {all};
    writes = {all.written ? all.extent : ByteRange{}};
  }
}

void FootprintSummary::expectGapsToFill() {
  for (DataUse &use : uses)
    if (use.read && !hasPool)
      use.read = sizeOf(use.extent);
}

bool FootprintSummary::relocateTo(const PlanKey::Run &run) {
  std::optional<Relocation> relocation = hasPool ? std::nullopt : key.relocationTo(run);
  if (!relocation)
    return false;
  key.relocate(*relocation, run);
  for (std::size_t index = 0; index < uses.size(); ++index) {
    std::intptr_t distance = relocation->distanceOf(uses[index].extent);
    uses[index].extent = shifted(uses[index].extent, distance);
    writes[index] = shifted(writes[index], distance);
  }
  generation = 0;
  return true;
}

bool FootprintSummary::meets(const Residency &residency) const {
  return !isComplete ||
         std::ranges::any_of(uses, [&](const DataUse &use) { return residency.meets(use.extent); });
}

DataNeeds FootprintSummary::needsIn(const Residency &residency) {
  if (std::exchange(generation, residency.changes.generation()) != residency.changes.generation()) {
    auto [valid, dirty] = residency.validAndDirtyBytes(isComplete ? ByteRange{} : allMemory);
    bytesAtRisk = valid + dirty;
    for (DataUse &use : uses) {
      std::tie(use.valid, use.dirty) = residency.validAndDirtyBytes(use.extent);
      bytesAtRisk -= std::min(bytesAtRisk, use.valid + use.dirty);
      use.valid += residency.retainedBytes(use.extent);
    }
  }
  return {uses, bytesAtRisk};
}

} // namespace tornado::runtime
