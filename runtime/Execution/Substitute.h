#ifndef TORNADO_RUNTIME_EXECUTION_SUBSTITUTE_H
#define TORNADO_RUNTIME_EXECUTION_SUBSTITUTE_H

#include "Execution/KernelCall.h"

namespace tornado::runtime {

/// Something that can do the work of a plan's kernel, on the same buffers.
class Substitute {
public:
  virtual ~Substitute() = default;

  virtual void place(std::span<const Location> segments) = 0;
  /// For one run, whose scalars may rule it out.
  virtual bool isChosen(Uniforms &uniforms, bool mayBuild) = 0;
  /// False if it fails, and then the plan's kernel has to run. Throws DeviceError.
  virtual bool enqueue() = 0;
  /// Queues the plan's own kernel, and times it if this could have run instead.
  virtual void timeRival(const std::function<void()> &enqueueKernel) = 0;
  virtual std::string describe() const = 0;
};

/// This comes from `Features.cpp`. Null if there is none for the plan.
std::unique_ptr<Substitute> findSubstitute(const Plan &plan, Queue &queue, Account account);

} // namespace tornado::runtime

#endif
