// One run of one marked loop: on which device, if any, and by which plan.
#ifndef TORNADO_RUNTIME_LAUNCH_LAUNCHER_H
#define TORNADO_RUNTIME_LAUNCH_LAUNCHER_H

#include "Launch/HostPasses.h"
#include "Launch/Run.h"

namespace tornado::runtime {

/// Each thread has one.
class Launcher : public LaunchState {
public:
  /// False if the host has to run the loop, and then the host has the data that it needs.
  bool launch(Workspace &workspace, const LaunchRequest &request);

  HostPasses passes;

private:
  bool needsNoDecision(Site &site, const LaunchRequest &request);
};

} // namespace tornado::runtime

#endif
