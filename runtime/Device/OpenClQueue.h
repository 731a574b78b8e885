#ifndef TORNADO_RUNTIME_DEVICE_OPENCLQUEUE_H
#define TORNADO_RUNTIME_DEVICE_OPENCLQUEUE_H

#include "Device/Device.h"

namespace tornado::runtime {

class DeviceContext;

/// The calling thread must hold a granted DriverUse.
std::unique_ptr<Queue> makeQueue(DeviceContext &context);

} // namespace tornado::runtime

#endif
