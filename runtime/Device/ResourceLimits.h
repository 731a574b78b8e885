// Drivers abort when they meet one of the process's limits, so these are asked first. Each throws
// DeviceError.
#ifndef TORNADO_RUNTIME_DEVICE_RESOURCELIMITS_H
#define TORNADO_RUNTIME_DEVICE_RESOURCELIMITS_H

#include <cstddef>

namespace tornado::runtime {

/// What a driver takes it keeps, so most of the room must remain for the program.
void requireRoomToStart();
void requireRoomToBuild();
/// For a buffer that lies in the process's own memory.
void requireRoomForBuffer(std::size_t bytes);

} // namespace tornado::runtime

#endif
