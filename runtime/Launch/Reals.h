// Whether a device would compute with reals as the calling thread does.
#ifndef TORNADO_RUNTIME_LAUNCH_REALS_H
#define TORNADO_RUNTIME_LAUNCH_REALS_H

#include "Device/Device.h"
#include "tornado/Bundle/Bundle.h"

namespace tornado::runtime {

struct RealsUse {
  bool hasFloats = false, hasAny = false;
  /// Whether the host's flags let subnormal values become zero.
  bool mayFlush = false;
  /// Whether the program reads a `signgam` that the kernel would not set.
  bool losesSigngam = false;

  static RealsUse of(const bundle::Kernel &kernel);

  /// Why the thread's floating-point environment needs the host, or null.
  const char *obstacleInThread() const;
  /// `request` is the `device` setting. One that names the device accepts its ways.
  bool suits(const DeviceInfo &device, std::string_view request) const;
  /// Throws Fallback unless it suits.
  void require(const DeviceInfo &device, std::string_view request) const;
};

} // namespace tornado::runtime

#endif
