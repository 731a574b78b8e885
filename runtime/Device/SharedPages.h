// A GPU that shares the host's memory can work on the program's own pages. OpenCL lets a driver
// copy them instead, so each device is tried once.
#ifndef TORNADO_RUNTIME_DEVICE_SHAREDPAGES_H
#define TORNADO_RUNTIME_DEVICE_SHAREDPAGES_H

#include "Device/Device.h"

namespace tornado::runtime {

/// Whether it is such a GPU, and the settings allow that. Its buffers must wrap whole pages.
bool gpuSharesPages(const DeviceInfo &device);

std::size_t sharedPageBytes();

} // namespace tornado::runtime

#endif
