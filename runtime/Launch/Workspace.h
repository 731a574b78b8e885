#ifndef TORNADO_RUNTIME_LAUNCH_WORKSPACE_H
#define TORNADO_RUNTIME_LAUNCH_WORKSPACE_H

#include "Device/DeviceList.h"
#include "Launch/Execution.h"
#include "Launch/Units.h"

namespace tornado::runtime {

/// A schedule, or one task of it.
struct Scope {
  std::string schedule, task;
  ScheduleProfile *profile = nullptr;
  const PropertySet *properties = nullptr;
  /// Changes when the properties do.
  std::uint64_t version = 0;
  /// The task's place in its schedule.
  unsigned position = 0;
};

/// An execution, with all that its plan was made from.
struct KeptExecution {
  KeptExecution(std::vector<std::int64_t> key, Footprint footprint, Evaluator &evaluator,
                const Target &target, const Execution::Options &options);

  /// Whether the data that shaped the plan is as it was.
  bool holds(const Residency &residency, Memory &memory) const;

  std::vector<std::int64_t> key;
  Execution execution;
  /// By the table's clock.
  std::uint64_t madeAt = 0;

private:
  /// The arrays whose extents were looked up, and the ranges that were scanned.
  std::vector<ByteRange> confined, scanned;
  IntervalSet peeked;
  std::vector<std::byte> peekedValues;
};

/// A loop in one scope.
struct Site {
  std::uint64_t version = 0;
  Properties properties;
  Account account;
  /// Found at first need, since that starts OpenCL.
  std::optional<DeviceChoice> choice;
  /// The last used comes first.
  std::list<KeptExecution> executions;
};

/// Data on devices, and the plans that refer to it. One thread at a time uses it.
class Workspace final : public Memory {
public:
  Site &siteOf(const LoadedLoop &loop, const Scope *scope);
  void forget(const Scope &scope);

  void prepare(ByteRange bytes) override;
  std::optional<Range> recall(const Scan &scan) override;
  bool isCoherent() const override { return !residency.tenant; }
  /// For the scans of a launch that has just been given its data.
  void remember(const std::map<Scan, Range> &found);

  void flush(const Cause &why, const IntervalSet &kept = {});
  /// Whether the host's statements need their guards.
  bool isBusy() const { return residency.isBusy() || credit.seconds > 0; }

  Residency residency;
  Credit credit;
  /// Of what `prepare` fetches.
  Cause cause;

private:
  std::map<std::pair<const Scope *, const LoadedLoop *>, Site> sites;
  std::map<Scan, std::pair<Range, std::uint64_t>> scans;
};

} // namespace tornado::runtime

#endif
