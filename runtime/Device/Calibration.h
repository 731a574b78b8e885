#ifndef TORNADO_RUNTIME_DEVICE_CALIBRATION_H
#define TORNADO_RUNTIME_DEVICE_CALIBRATION_H

#include "Device/Device.h"

namespace tornado::runtime {

/// How much arithmetic one of the `devices()` does in a second. The first call for each device
/// times a small kernel. Throws DeviceError.
double measuredSpeedOf(Device &device);

} // namespace tornado::runtime

#endif
