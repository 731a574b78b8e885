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

/// What TORNADO_DEVICE asks for. An unknown name or index ends the program.
const DeviceChoice &chosenDevice();

} // namespace tornado::runtime

#endif
