#ifndef TORNADO_RUNTIME_LAUNCH_EXECUTION_H
#define TORNADO_RUNTIME_LAUNCH_EXECUTION_H

#include "Device/Device.h"
#include "Footprint/Footprint.h"
#include "Support/Profile.h"

namespace tornado::runtime {

/// Runs the loop on the device, and adds its costs to `record`. If it throws Fallback or
/// DeviceError, the host's memory is as it was.
void execute(Footprint &footprint, Evaluator &evaluator, Device &device, RunRecord &record);

/// The loop's name and place, for messages.
std::string describe(const bundle::Loop &loop);

} // namespace tornado::runtime

#endif
