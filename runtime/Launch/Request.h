#ifndef TORNADO_RUNTIME_LAUNCH_REQUEST_H
#define TORNADO_RUNTIME_LAUNCH_REQUEST_H

#include "Launch/Workspace.h"

namespace tornado::runtime {

/// Tells whether the runtime will hear of all that the host does to a range from now on.
class GuardedCaller {
public:
  virtual bool covers(ByteRange bytes) const = 0;

protected:
  ~GuardedCaller() = default;
};

/// Is told of a kernel that would have run.
using DryRun = std::function<void(const LoadedLoop &, const DeviceInfo &, Index variant,
                                  const std::string &options)>;

/// What placement says of a run that has to stay on the host.
struct Outlook {
  /// Whether it takes longer than a launch.
  bool isLong = false;
  /// What a device that is ready would have saved.
  double secondsMissed = 0;
};

struct LaunchRequest {
  LoadedLoop &loop;
  Arguments arguments;
  tornado_clearance clearance = TORNADO_WANTED;
  const Scope *scope = nullptr;
  /// Null if nothing can stay on the device.
  const GuardedCaller *guardedCaller = nullptr;
  const DryRun *dryRun = nullptr;
  /// The reason for `TORNADO_DOUBTED`.
  const char *doubt = "";
  /// Not null if other threads have begun the loop on the host.
  Outlook *outlook = nullptr;
  /// As the glue gave it. One loop may stand for many instances.
  std::uint64_t instance = 0;
  /// Whether the glue is going to ask for a pass before the next run.
  bool mayGetPass = false;
};

} // namespace tornado::runtime

#endif
