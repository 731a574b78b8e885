#ifndef TORNADO_RUNTIME_LAUNCH_EXECUTOR_H
#define TORNADO_RUNTIME_LAUNCH_EXECUTOR_H

#include <memory>

namespace tornado::runtime {

struct Run;

/// Runs one site's loop in another way than as its own single kernel, and keeps what it needs from
/// run to run.
class Executor {
public:
  virtual ~Executor() = default;

  /// False if the run is not for it. If it throws Fallback or DeviceError, the program's data is as
  /// it was.
  virtual bool take(Run &run) = 0;
};

/// These come from `Features.cpp`. One runs the hand-written kernel that a property names, and the
/// other cuts a loop into slices, for several devices or for one that is too small.
std::unique_ptr<Executor> makeReplacingExecutor();
std::unique_ptr<Executor> makeSlicingExecutor();

} // namespace tornado::runtime

#endif
