#ifndef TORNADO_RUNTIME_DEVICE_PINNEDMEMORY_H
#define TORNADO_RUNTIME_DEVICE_PINNEDMEMORY_H

#include "Device/OpenCl.h"

namespace tornado::runtime {

/// Memory of the host's that a device copies from and to at the bus's full speed.
struct PinnedMemory {
  cl_mem buffer = nullptr;
  /// Null if the driver refused.
  std::byte *bytes = nullptr;
};

PinnedMemory pinMemory(cl_context context, cl_command_queue queue, std::size_t size);

} // namespace tornado::runtime

#endif
