// Chooses between the device and the host under TORNADO_DEVICE=auto.
#ifndef TORNADO_RUNTIME_LAUNCH_PLACEMENT_H
#define TORNADO_RUNTIME_LAUNCH_PLACEMENT_H

#include "Device/Device.h"
#include "Footprint/Footprint.h"

#include <atomic>

namespace tornado::runtime {

/// Whether the settings leave the choice to the estimate.
bool placementIsAutomatic();

/// Whether the host would be done before any device could have been asked.
bool isTrivial(double cycles);

/// Starting a device and building a kernel cost much, once. So a loop stays on the host until the
/// time that it would have saved adds up to that cost.
class Placement {
public:
  /// Starts OpenCL only if that may pay.
  bool prefersDevice(const Footprint &footprint);

private:
  std::atomic<double> forgoneSeconds = 0;
};

} // namespace tornado::runtime

#endif
