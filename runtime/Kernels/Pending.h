// What TORNADO_LAUNCH has been told, until the kernel that it calls takes it.
#ifndef TORNADO_RUNTIME_KERNELS_PENDING_H
#define TORNADO_RUNTIME_KERNELS_PENDING_H

#include "Device/Device.h"
#include "Footprint/Bounds.h"

#include <string_view>
#include <vector>

namespace tornado::runtime {

struct PendingLaunch {
  /// It may have no groups.
  Grid grid;
  /// In the order in which the arguments were evaluated.
  std::vector<StatedExtent> extents;
  const char *file = "";
  unsigned line = 0;

  /// Ends the program, naming the launch's place.
  [[noreturn]] void fail(const std::string &cause) const;
};

/// Ends the program unless the caller is the call in a TORNADO_LAUNCH. The result is valid until
/// this thread's next launch.
const PendingLaunch &takeLaunch(std::string_view kernel);

} // namespace tornado::runtime

#endif
