#ifndef TORNADO_RUNTIME_DEVICE_DEVICELIST_H
#define TORNADO_RUNTIME_DEVICE_DEVICELIST_H

#include "Device/Device.h"

#include <iosfwd>
#include <span>
#include <string>

namespace tornado::runtime {

/// Every usable device. Empty without OpenCL.
std::span<Device *const> devices();

/// Lists the devices, or says how to get one.
void printDevices(std::ostream &out);

struct DeviceChoice {
  Device *device = nullptr;
  std::string whyNone;
};

/// `origin` is the setting that asks. An unknown name or index ends the program.
DeviceChoice chooseDevice(const std::string &request, const std::string &origin,
                          bool needsDoubles = false);

} // namespace tornado::runtime

#endif
