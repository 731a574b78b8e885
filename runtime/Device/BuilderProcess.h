#ifndef TORNADO_RUNTIME_DEVICE_BUILDERPROCESS_H
#define TORNADO_RUNTIME_DEVICE_BUILDERPROCESS_H

#include "Device/Channel.h"
#include "Device/Device.h"

#include <functional>

namespace tornado::runtime {

/// Another process that builds kernels. It ends by itself after a while without work.
class BuilderProcess {
public:
  /// Returns while the process loads the drivers. Null if it cannot start, as in a program that has
  /// the static runtime. Must be called within a `KeptProcessState`, which hides the process.
  static std::unique_ptr<BuilderProcess> start();
  ~BuilderProcess();
  BuilderProcess(const BuilderProcess &) = delete;
  BuilderProcess &operator=(const BuilderProcess &) = delete;

  /// Comes once, and does not wait either.
  void open(const DeviceInfo &device) const;
  /// Where the driver builds after a fork: a new process with this one's context, which needs no
  /// `open` and takes one kernel. Null if this one has ended.
  std::unique_ptr<BuilderProcess> fork() const;
  /// False if the process has ended, or cannot be reached.
  bool takes(const std::string &source, const std::string &options) const;
  /// For what it has taken. Nothing if it has died of that.
  std::optional<std::string> binary() const { return channel.receive(); }

private:
  BuilderProcess() = default;

  /// `handOver` gives the other end of a new socket to a process.
  static std::unique_ptr<BuilderProcess> connect(const std::function<bool(int)> &handOver);

  /// Between builds the program runs, and may close any file and open another in its place.
  bool hasItsSocket() const;

  Channel channel;
  std::pair<dev_t, ino_t> identity;
};

} // namespace tornado::runtime

#endif
