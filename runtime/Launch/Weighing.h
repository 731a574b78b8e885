// The step of a launch that puts its questions to placement.
#ifndef TORNADO_RUNTIME_LAUNCH_WEIGHING_H
#define TORNADO_RUNTIME_LAUNCH_WEIGHING_H

#include "Launch/Run.h"

namespace tornado::runtime {

/// Gives the run its placement, and tells whether that prefers a device which is ready.
bool placeOnDevice(Run &run);

} // namespace tornado::runtime

#endif
