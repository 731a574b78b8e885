// Chooses between a device and the host, where the settings leave that to an estimate.
#ifndef TORNADO_RUNTIME_LAUNCH_PLACEMENT_H
#define TORNADO_RUNTIME_LAUNCH_PLACEMENT_H

#include "Footprint/Footprint.h"
#include "Residency/Residency.h"

#include <atomic>

namespace tornado::runtime {

/// Whether the host would be done before any device could have been asked.
bool isTrivial(double cycles);

/// A copy pays only if enough loops use the data before the host wants it back. So loops stay on
/// the host until the time that they would have saved, less what the host's own statements would
/// have cost in copies, adds up to the copy.
class Credit {
public:
  double seconds = 0;

  void chargeFor(std::size_t bytes);
};

/// Starting a device and building a kernel cost much, once, and are put off in the same way.
class Placement {
public:
  /// Starts OpenCL only if that may pay. `credit` is null if the data cannot stay on the device.
  bool prefersDevice(const Footprint &footprint, const Residency &residency, Credit *credit);
  /// For a kernel that has been built ahead.
  void waiveSetUp();

private:
  std::atomic<double> forgoneSeconds = 0;
};

} // namespace tornado::runtime

#endif
