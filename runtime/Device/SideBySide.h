#ifndef TORNADO_RUNTIME_DEVICE_SIDEBYSIDE_H
#define TORNADO_RUNTIME_DEVICE_SIDEBYSIDE_H

#include <cstddef>
#include <functional>

namespace tornado::runtime {

/// Calls `job` with each number below `count`, all at once, because a driver's calls may block.
/// Throws std::system_error, before any call, if there are not enough threads. Otherwise it waits
/// for all, and then throws what one has thrown, and a DeviceError rather than anything else.
void runSideBySide(std::size_t count, const std::function<void(std::size_t)> &job);

} // namespace tornado::runtime

#endif
