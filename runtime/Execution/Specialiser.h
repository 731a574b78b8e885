#ifndef TORNADO_RUNTIME_EXECUTION_SPECIALISER_H
#define TORNADO_RUNTIME_EXECUTION_SPECIALISER_H

#include "Planning/Plan.h"

namespace tornado::runtime {

/// Watches a plan's launches, to build its kernel again with the arguments that keep their values.
/// The device's compiler can then unroll short loops, and multiply instead of dividing.
class Specialiser {
public:
  Specialiser(const Plan &plan, bool isAllowed);

  /// For each launch, with each parameter's value. Null if the general kernel has to run.
  Kernel *kernelFor(std::span<const std::uint64_t> values, Queue &queue, Account account);

private:
  const Plan &plan;
  bool isWatching;
  unsigned launches = 0;
  /// For each parameter, its value as long as it has had only one.
  std::vector<std::optional<std::uint64_t>> steady;
  Kernel *built = nullptr;
};

} // namespace tornado::runtime

#endif
