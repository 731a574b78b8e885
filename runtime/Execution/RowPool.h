#ifndef TORNADO_RUNTIME_EXECUTION_ROWPOOL_H
#define TORNADO_RUNTIME_EXECUTION_ROWPOOL_H

#include "Residency/Residency.h"

namespace tornado::runtime {

/// The pooled segments of a launch, packed into one buffer.
class RowPool {
public:
  /// Allocates and copies in what the host has. Throws DeviceError.
  RowPool(std::span<const Segment> segments, Queue &queue, const DeviceInfo &device,
          const Cause &cause);

  /// Brings back the bytes that the kernel changed.
  void fetch();

  std::unique_ptr<Buffer> buffer;
  /// Of each segment. Those that are not pooled take no room.
  std::vector<std::size_t> offsets;
  std::vector<std::byte> sent;

private:
  std::span<const Segment> segments;
  Queue &queue;
  const DeviceInfo &device;
  Cause cause;
};

} // namespace tornado::runtime

#endif
