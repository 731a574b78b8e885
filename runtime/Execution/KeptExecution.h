#ifndef TORNADO_RUNTIME_EXECUTION_KEPTEXECUTION_H
#define TORNADO_RUNTIME_EXECUTION_KEPTEXECUTION_H

#include "Execution/Execution.h"
#include "Mapping/Precedent.h"
#include "Planning/PlanKey.h"

namespace tornado::runtime {

/// Enough for the buffers that a time loop rotates, and for the parts of a mesh that it visits.
constexpr std::size_t mostKeptExecutions = 32;

/// An execution, with all that its plan was made from.
struct KeptExecution {
  KeptExecution(std::vector<std::int64_t> values, Footprint footprint, Evaluator &evaluator,
                const Target &target, const Execution::Options &options);

  /// Comes once the device has been given its data for the first time.
  void date(Residency &residency);
  /// Whether the data that shaped the plan is as it was.
  bool holds(const Residency &residency, Memory &memory);

  Execution execution;
  PlanKey key;

private:
  /// Peeked ranges that lie close together, and so are likely to be in one array.
  struct PeekedArea {
    ByteRange extent;
    std::vector<ByteRange> ranges;
    std::vector<std::byte> contents;
  };

  /// By the table's clock.
  std::uint64_t madeAt = 0;
  std::vector<ByteRange> scanned;
  std::vector<PeekedArea> peeked;
};

/// One loop's executions. The last used comes first.
class KeptExecutions {
public:
  /// One whose plan holds for the run, if need be after it has been moved to the run's arrays.
  KeptExecution *find(const PlanKey::Run &run, const Residency &residency, Memory &memory);
  KeptExecution &add(const PlanKey::Run &run, Footprint footprint, Evaluator &evaluator,
                     const Target &target, const Execution::Options &options);
  /// Takes back the last `add`.
  void dropLatest() { kept.pop_front(); }
  void clear() { kept.clear(); }

  Precedent precedent{mostKeptExecutions};

private:
  std::list<KeptExecution> kept;
};

} // namespace tornado::runtime

#endif
