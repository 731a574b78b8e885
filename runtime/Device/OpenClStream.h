#ifndef TORNADO_RUNTIME_DEVICE_OPENCLSTREAM_H
#define TORNADO_RUNTIME_DEVICE_OPENCLSTREAM_H

#include "Device/Device.h"

namespace tornado::runtime {

class DeviceContext;

/// The calling thread must hold a granted DriverUse.
std::unique_ptr<Stream> makeStream(DeviceContext &context);

} // namespace tornado::runtime

#endif
