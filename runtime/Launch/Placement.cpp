#include "Launch/Placement.h"

#include "Device/DeviceList.h"
#include "Launch/Plan.h"

namespace tornado::runtime {
namespace {

// Orders of magnitude, from an H100 and from PoCL.
constexpr double secondsPerCycle = 0.3e-9, awaitedSeconds = 30e-6, queuedSeconds = 6e-6,
                 copyBytesPerSecond = 7e9, startSeconds = 0.5, buildSeconds = 0.1;
constexpr double gpuSpeedUp = 100, gpuItemSlowdown = 20;

/// Without copies. For a GPU if `device` is null.
double gainOn(const DeviceInfo *device, const Footprint &footprint, bool dataStays) {
  const bundle::Kernel &kernel = footprint.model.kernel;
  double items = 1, host = footprint.work * secondsPerCycle;
  for (Index region : kernel.nest)
    items *= double(footprint.trips[region].value_or(Range{1, 1}).high);
  bool isCpu = device && device->kind == DeviceKind::Cpu;
  double speedUp = isCpu ? std::min<double>(device->computeUnits, items)
                         : std::min(gpuSpeedUp, items / gpuItemSlowdown);
  return host - host / speedUp -
         (isCpu                             ? 2 * awaitedSeconds
          : dataStays && !kernel.stateBytes ? queuedSeconds
                                            : awaitedSeconds);
}

/// What running on a device costs in copies, beyond what running on the host does.
double copySeconds(const Footprint &footprint, const Residency &residency) {
  double bytes = 0, commands = 0;
  for (const ArrayUse &use : footprint.arrays) {
    ByteRange extent = extentOf(use);
    auto [valid, dirty] = residency.validAndDirtyBytes(extent);
    double size = double(sizeOf(extent));
    if (!use.rows.empty())
      size = std::min(size, double(use.rows.size() * sizeOf(use.rows.begin()->second.bytes)));
    bytes +=
        size - double(valid) + (use.isWritten ? size - double(dirty + valid) : 0) - double(dirty);
    commands += dirty ? -1 : valid ? 0 : 1;
  }
  return bytes / copyBytesPerSecond + commands * awaitedSeconds / 2;
}

} // namespace

bool isTrivial(double cycles) { return cycles * secondsPerCycle < awaitedSeconds; }

void Credit::chargeFor(std::size_t bytes) {
  seconds = std::max(0.0, seconds - double(bytes) / copyBytesPerSecond);
}

void Placement::waiveSetUp() { forgoneSeconds = startSeconds; }

bool Placement::prefersDevice(const Footprint &footprint, const Residency &residency,
                              Credit *credit) {
  double copies = copySeconds(footprint, residency);
  auto savedOn = [&](const DeviceInfo *device) {
    double gain = gainOn(device, footprint, credit);
    if (device && worksInPlace(*device))
      return gain;
    if (!credit || gain <= 0)
      return gain - copies;
    credit->seconds += gain;
    return std::min(credit->seconds - copies, gain + std::max(0.0, -copies));
  };
  if (double setUp = residency.empty() ? startSeconds : buildSeconds; forgoneSeconds < setUp) {
    DeviceInfo smallCpu;
    smallCpu.kind = DeviceKind::Cpu;
    smallCpu.computeUnits = 2;
    forgoneSeconds += std::max({0.0, savedOn(nullptr), gainOn(&smallCpu, footprint, false)});
    if (forgoneSeconds < setUp)
      return false;
    waiveSetUp();
  }
  static const Device *const device = chooseDevice("auto", "").device;
  return !device || savedOn(&device->info()) > 0;
}

} // namespace tornado::runtime
