#include "Placement/Experience.h"

#include <algorithm>

namespace tornado::runtime {

void approach(double &estimate, double sample) {
  estimate += (std::min(sample, 2 * estimate) - estimate) * (sample < estimate ? 0.5 : 0.25);
}

void Pace::add(double sample) {
  // A first run pays for page faults, and for what a driver has put off.
  if (samples < 2)
    secondsPerCycle = samples ? std::min(secondsPerCycle, sample) : sample;
  else
    approach(secondsPerCycle, sample);
  samples = std::min(samples + 1, 2U);
  isBorrowed = false;
  age = 0;
}

DeviceCosts DeviceCosts::typical(bool isCpu, unsigned computeUnits) {
  return isCpu ? DeviceCosts{"", true, computeUnits, 0.05, 0.012, 1.2, 1 / 7e9}
               : DeviceCosts{"", false, computeUnits, 0.6, 0.001, 0.15, 1 / 7e9};
}

DeviceCosts DeviceCosts::typical(const DeviceInfo &device) {
  DeviceCosts costs = typical(device.kind == DeviceKind::Cpu, device.computeUnits);
  costs.name = device.name + ' ' + device.driverVersion;
  return costs;
}

} // namespace tornado::runtime
