// A GPU's driver builds one program at a time, however many threads ask. So while builds queue up,
// child processes take some of them.
#ifndef TORNADO_RUNTIME_DEVICE_BUILDERS_H
#define TORNADO_RUNTIME_DEVICE_BUILDERS_H

#include "Device/BuilderProcess.h"

#include <condition_variable>
#include <functional>
#include <mutex>
#include <vector>

namespace tornado::runtime {

class Builders {
public:
  explicit Builders(const DeviceInfo &device);

  /// Either calls `buildHere`, or returns the binary from a child, which is empty if the source has
  /// an error. Throws DeviceError if the child dies of it.
  std::string build(const std::string &source, const std::string &options,
                    const std::function<void()> &buildHere);

private:
  class Turn;

  const DeviceInfo &device;
  std::mutex mutex;
  std::condition_variable changed;
  std::vector<std::unique_ptr<BuilderProcess>> idle;
  /// The builds that have been asked for and have not ended, and those of them that have not begun.
  unsigned builds = 0, waiting = 0;
  unsigned children = 0, mostChildren;
  bool isBuildingHere = false;
};

} // namespace tornado::runtime

#endif
