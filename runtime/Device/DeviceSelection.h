#ifndef TORNADO_RUNTIME_DEVICE_DEVICESELECTION_H
#define TORNADO_RUNTIME_DEVICE_DEVICESELECTION_H

#include "Device/DeviceList.h"

#include <optional>

namespace tornado::runtime {

/// Resolves `auto`, `gpu`, `cpu`, an index or part of a name, given in lower case. Gives nothing
/// for an index or name that no device has.
std::optional<DeviceChoice> selectDevice(std::span<Device *const> candidates,
                                         const std::string &request);

/// A table that marks the default device.
std::string formatDevices(std::span<Device *const> candidates);

} // namespace tornado::runtime

#endif
