#include "Launch/Placement.h"

#include "Device/DeviceList.h"
#include "Support/Settings.h"

namespace tornado::runtime {
namespace {

// Orders of magnitude, from an H100 and from PoCL.
constexpr double secondsPerCycle = 0.3e-9, launchSeconds = 60e-6, copyBytesPerSecond = 7e9,
                 setUpSeconds = 0.5;
constexpr double gpuSpeedUp = 100, gpuItemSlowdown = 20;

/// For a GPU if `device` is null.
double savedSeconds(const Footprint &footprint, const DeviceInfo *device) {
  double bytes = 0, items = 1, host = footprint.work * secondsPerCycle;
  for (const ArrayUse &use : footprint.arrays)
    bytes += double(use.bytes.end - use.bytes.begin) * (1 + use.isWritten);
  for (const RowUse &row : footprint.rows)
    bytes += 2 * double(row.bytes.end - row.bytes.begin);
  for (Index region : footprint.model.kernel.nest)
    items *= double(footprint.trips[region].value_or(Range{1, 1}).high);
  bool isCpu = device && device->kind == DeviceKind::Cpu;
  double speedUp = isCpu ? std::min<double>(device->computeUnits, items)
                         : std::min(gpuSpeedUp, items / gpuItemSlowdown);
  return host - host / speedUp - launchSeconds -
         (isCpu && settings().zeroCopy ? 0 : bytes / copyBytesPerSecond);
}

} // namespace

bool placementIsAutomatic() { return settings().device == "auto" && !settings().requireDevice; }

bool isTrivial(double cycles) { return cycles * secondsPerCycle < launchSeconds; }

bool Placement::prefersDevice(const Footprint &footprint) {
  if (forgoneSeconds < setUpSeconds) {
    DeviceInfo smallCpu;
    smallCpu.kind = DeviceKind::Cpu;
    smallCpu.computeUnits = 2;
    forgoneSeconds +=
        std::max({0.0, savedSeconds(footprint, nullptr), savedSeconds(footprint, &smallCpu)});
    if (forgoneSeconds < setUpSeconds)
      return false;
  }
  const Device *device = chosenDevice().device;
  return !device || savedSeconds(footprint, &device->info()) > 0;
}

} // namespace tornado::runtime
