// What has been measured, and what is assumed until then. Times are in seconds.
#ifndef TORNADO_RUNTIME_PLACEMENT_EXPERIENCE_H
#define TORNADO_RUNTIME_PLACEMENT_EXPERIENCE_H

#include "Device/Device.h"

namespace tornado::runtime {

constexpr double assumedSecondsPerCycle = 0.3e-9;

/// Moves an estimate towards a sample. Noise only ever adds time, so it rises slowly.
void approach(double &estimate, double sample);

/// A loop's speed on the host, or on the device.
struct Pace {
  double secondsPerCycle = 0;
  unsigned samples = 0;
  /// Whether it was measured at a similar size instead.
  bool isBorrowed = false;
  /// What the loop has spent in the other place since the last sample.
  double age = 0;

  bool isKnown() const { return samples || isBorrowed; }
  void add(double sample);
};

/// One loop at one category of size.
struct Experience {
  std::uint64_t loop = 0, category = 0;
  /// Of a run that stands for the category.
  double cycles = 0, items = 1;
  Pace host, device;
  /// How often its arrays were left on the device at a loss.
  unsigned setbacks = 0;

  /// Of the last process: a hash of its command line, its runs of this loop, and what the device
  /// saved or would have saved in all of its loops.
  std::uint64_t command = 0, runs = 0;
  double prospect = 0;

  /// As in its traits.
  std::uint64_t mostSourceBytes = 0;
  /// Whether its kernel has been built, at this size or another, and so should be in the cache.
  bool wasBuilt = false;
  /// Whether the device cost that process more than it saved, whatever the estimates said.
  bool hasFailed = false;

  void forgetDevice() {
    device = {};
    wasBuilt = false;
  }
};

/// The device that `auto` would take.
struct DeviceCosts {
  /// Orders of magnitude, from an H100 and from PoCL.
  static DeviceCosts typical(bool isCpu, unsigned computeUnits);
  static DeviceCosts typical(const DeviceInfo &device);

  /// Empty while the device is a guess.
  std::string name;
  bool isCpu = false;
  unsigned computeUnits = 1;
  /// Of starting the driver, taking a kernel from the cache, and building one.
  double start = 0, load = 0, build = 0;
  double secondsPerByte = 0;
};

} // namespace tornado::runtime

#endif
