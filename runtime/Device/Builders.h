// A GPU's driver builds one program at a time, however many threads ask. So while builds queue up,
// child processes take them.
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
  /// Few time loops have kernels for more.
  static constexpr unsigned most = 16;

  /// For a process that is about to look for its device, and to build so many kernels. A child
  /// takes as long to start as that search does, so the two go side by side. From now on children
  /// stay between builds, so this is only for a program that could not notice them.
  static void startAhead(unsigned kernels);

  /// Takes over the child that was started ahead.
  explicit Builders(const DeviceInfo &device);

  /// Either calls `buildHere`, or returns the binary from a child, which is empty if the source has
  /// an error. Throws DeviceError if the child dies of it.
  std::string build(const std::string &source, const std::string &options,
                    const std::function<void()> &buildHere);

private:
  class Turn;

  /// Takes a process that has just started, or null if none can.
  void adopt(std::unique_ptr<BuilderProcess> started);

  const DeviceInfo &device;
  std::mutex mutex;
  std::condition_variable changed;
  /// A driver makes contexts one after another, each as slowly as a kernel. So where it can, only
  /// this process has one, and the children are forked from it.
  std::unique_ptr<BuilderProcess> progenitor;
  std::vector<std::unique_ptr<BuilderProcess>> idle;
  /// Those that have been asked for and have not ended.
  unsigned builds = 0;
  unsigned children = 0, mostChildren;
  bool isBuildingHere = false;
};

} // namespace tornado::runtime

#endif
