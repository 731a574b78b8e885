#ifndef TORNADO_RUNTIME_DEVICE_UPLOADBUFFER_H
#define TORNADO_RUNTIME_DEVICE_UPLOADBUFFER_H

#include "Device/Device.h"
#include "Device/PinnedMemory.h"

namespace tornado::runtime {

/// Pinned memory for one queue's small writes. The host leaves its bytes here and goes
/// on while they travel, which takes half as long as waiting for the driver to take them.
class UploadBuffer {
public:
  UploadBuffer(cl_context context, cl_command_queue queue) : context(context), queue(queue) {}
  UploadBuffer(const UploadBuffer &) = delete;
  UploadBuffer &operator=(const UploadBuffer &) = delete;

  /// Packs the rows, and returns where. Null if there is no room, or if too few have come yet to
  /// pay for the pinning.
  std::byte *take(const std::byte *host, Rows rows);
  /// The queue has finished all that it was given.
  void clear() { used = 0; }
  /// Queues the end of its use, and tells whether there was any.
  bool close();

private:
  cl_context context;
  cl_command_queue queue;
  PinnedMemory pinned;
  std::size_t used = 0;
  std::uint64_t requests = 0;
};

} // namespace tornado::runtime

#endif
