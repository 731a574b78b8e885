#ifndef TORNADO_RUNTIME_LAUNCH_SETUPCREDIT_H
#define TORNADO_RUNTIME_LAUNCH_SETUPCREDIT_H

#include "Execution/KeptExecution.h"

namespace tornado::runtime {

/// A loop's first plans or summaries are kept, so their time counts as set-up, which placement's
/// budget leaves out. But the loop's data may spoil each in turn, so only little time can.
class SetUpCredit {
public:
  /// For each that is about to be made. Returns whether it counts as set-up.
  bool take() { return isCovering = ++made <= mostKeptExecutions && secondsSpent < mostSeconds; }
  /// The same answer again.
  bool coversLatest() const { return isCovering; }
  void spend(double seconds) { secondsSpent += seconds; }

private:
  static constexpr double mostSeconds = 0.05;

  std::uint64_t made = 0;
  double secondsSpent = 0;
  bool isCovering = false;
};

} // namespace tornado::runtime

#endif
