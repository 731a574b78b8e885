#ifndef TORNADO_RUNTIME_DEVICE_DEVICESELECTION_H
#define TORNADO_RUNTIME_DEVICE_DEVICESELECTION_H

#include "Device/DeviceList.h"

#include <optional>

namespace tornado::runtime {

/// Resolves `auto`, `gpu`, `cpu`, an index or part of a name, given in lower case. Gives nothing
/// for an index or name that no device has. For `all` it gives what takes the work that cannot be
/// split. The ranks of a machine take turns among the devices that suit as well as the best.
/// Unless a device is named, work that `needsDoubles` gets one that has them if it can, and no
/// work gets one whose driver miscompiles.
std::optional<DeviceChoice> selectDevice(std::span<Device *const> candidates,
                                         const std::string &request, unsigned localRank = 0,
                                         bool needsDoubles = false);

/// Whether the request covers a device that has been chosen already.
bool answersTo(Device &device, const std::string &request);

/// A table that marks the default device.
std::string formatDevices(std::span<Device *const> candidates, unsigned localRank = 0);

} // namespace tornado::runtime

#endif
