// The last step of a launch: by a plan that is kept, in slices, or by a new plan.
#ifndef TORNADO_RUNTIME_LAUNCH_DEVICEPATH_H
#define TORNADO_RUNTIME_LAUNCH_DEVICEPATH_H

#include "Launch/Run.h"

namespace tornado::runtime {

/// False if placement would rather not wait for the kernel. If it throws Fallback or DeviceError,
/// the program's data is as it was.
bool runOnDevice(Run &run);

/// Tells the request's `dryRun` of the kernel that would have run.
void runDry(Run &run);

} // namespace tornado::runtime

#endif
