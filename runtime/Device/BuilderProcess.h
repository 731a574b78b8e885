#ifndef TORNADO_RUNTIME_DEVICE_BUILDERPROCESS_H
#define TORNADO_RUNTIME_DEVICE_BUILDERPROCESS_H

#include "Device/Channel.h"
#include "Device/Device.h"

namespace tornado::runtime {

/// Another process that builds kernels. It must start within a `KeptProcessState`, which hides it.
class BuilderProcess {
public:
  /// Null if it cannot start, as in a program that has the static runtime.
  static std::unique_ptr<BuilderProcess> start(const DeviceInfo &device);
  ~BuilderProcess();
  BuilderProcess(const BuilderProcess &) = delete;
  BuilderProcess &operator=(const BuilderProcess &) = delete;

  /// Nothing if the process has died.
  std::optional<std::string> build(const std::string &source, const std::string &options) const;

private:
  BuilderProcess() = default;

  Channel channel;
};

} // namespace tornado::runtime

#endif
