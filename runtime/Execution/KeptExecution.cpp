#include "Execution/KeptExecution.h"

#include <cstring>
#include <utility>

namespace tornado::runtime {

static std::size_t rowsOf(const Footprint &footprint) {
  std::size_t rows = 0;
  for (const ArrayUse &use : footprint.arrays)
    rows += use.rows.size();
  return rows;
}

KeptExecution::KeptExecution(std::vector<std::int64_t> values, Footprint footprint,
                             Evaluator &evaluator, const Target &target,
                             const Execution::Options &options)
    : execution(std::move(footprint), evaluator, target, options),
      key(std::move(values), execution.plan.footprint, evaluator) {
  constexpr std::size_t widestGap = 256;
  for (const auto &[scan, range] : evaluator.scanned)
    scanned.push_back(scan.bytes);
  for (ByteRange range : united(evaluator.peeked)) {
    if (peeked.empty() || range.begin > peeked.back().extent.end + widestGap)
      peeked.emplace_back();
    PeekedArea &area = peeked.back();
    area.extent = hull(area.extent, range);
    area.ranges.push_back(range);
    area.contents.insert(area.contents.end(), pointerTo(range), pointerTo(range) + sizeOf(range));
  }
  recordPlan(options.cause.account);
}

void KeptExecution::date(Residency &residency) {
  for (const PeekedArea &area : peeked)
    residency.forgetRetained(area.extent);
  madeAt = residency.clock;
}

bool KeptExecution::holds(const Residency &residency, Memory &memory) {
  auto isAlive = [&](ByteRange range) { return residency.isAlive(range, madeAt); };
  auto isUnchanged = [&](ByteRange range) { return residency.isUnchanged(range, madeAt); };
  ReadableMemory readable;
  auto hasSameContents = [&](const PeekedArea &area) {
    const std::byte *value = area.contents.data();
    if (isUnchanged(area.extent))
      return true;
    execution.doubtObjects();
    return std::ranges::all_of(area.ranges, [&](ByteRange range) {
      if (!readable.has(range))
        return false;
      memory.prepare(range);
      return std::memcmp(pointerTo(range), std::exchange(value, value + sizeOf(range)),
                         sizeOf(range)) == 0;
    });
  };
  return std::ranges::all_of(key.doubtfulExtents(), isAlive) &&
         std::ranges::all_of(scanned, isUnchanged) && std::ranges::all_of(peeked, hasSameContents);
}

KeptExecution *KeptExecutions::find(const PlanKey::Run &run, const Residency &residency,
                                    Memory &memory) {
  auto found = std::ranges::find_if(kept, [&](auto &each) { return each.key == run.values; });
  // For another caller, only the loop's variables lie elsewhere.
  for (auto at = kept.begin(); found == kept.end() && at != kept.end(); ++at)
    if (std::optional<Relocation> relocation =
            at->key.hasSameData(run) ? at->key.relocationTo(run) : std::nullopt;
        relocation && (!relocation->movesArrays() || at->execution.canBeRelocated())) {
      at->key.relocate(*relocation, run);
      if (relocation->movesArrays())
        at->execution.relocate(*relocation);
      found = at;
    }
  // The one that was used longest ago is the first to move. One that is bound to its arrays
  // launches faster, so it stays as long as there is room for another.
  for (auto at = kept.end(); found == kept.end() && at != kept.begin();) {
    --at;
    if (!at->execution.canBeRelocated() ||
        (kept.size() < mostKeptExecutions && at->execution.hasItsArrays()))
      continue;
    if (std::optional<Relocation> relocation = at->key.relocationTo(run)) {
      at->key.relocate(*relocation, run);
      at->execution.relocate(*relocation);
      found = at;
    }
  }
  if (found == kept.end())
    return nullptr;
  if (run.uniforms.hasFailed || !found->holds(residency, memory)) {
    kept.erase(found);
    return nullptr;
  }
  kept.splice(kept.begin(), kept, found);
  return &*found;
}

KeptExecution &KeptExecutions::add(const PlanKey::Run &run, Footprint footprint,
                                   Evaluator &evaluator, const Target &target,
                                   const Execution::Options &options) {
  // Each has tables of its rows, on the host and on the device.
  constexpr std::size_t mostRows = 1 << 20, fewest = 3;
  std::size_t count = 0, rows = rowsOf(footprint);
  kept.erase(std::ranges::find_if(kept,
                                  [&](const KeptExecution &each) {
                                    rows += rowsOf(each.execution.plan.footprint);
                                    ++count;
                                    return count == mostKeptExecutions ||
                                           (count >= fewest && rows > mostRows);
                                  }),
             kept.end());
  return kept.emplace_front(run.values, std::move(footprint), evaluator, target, options);
}

} // namespace tornado::runtime
