#ifndef TORNADO_RUNTIME_DEVICE_RESULTBUFFER_H
#define TORNADO_RUNTIME_DEVICE_RESULTBUFFER_H

#include "Device/BufferPool.h"

namespace tornado::runtime {

/// A result buffer is a small one in the host's memory that a GPU writes across the bus. A kernel's
/// results are there when it ends, whereas a copy of them takes longer than a short kernel does.
constexpr std::size_t resultBufferBytes = 4096;

/// Null if the driver has no such buffers. It pins memory, which takes about a millisecond.
DeviceMemory createResultBuffer(cl_context context, cl_device_id device);

/// Waits for the queued work.
cl_int readResultBuffer(cl_command_queue queue, cl_mem resultBuffer, std::size_t offset, void *to,
                        std::size_t bytes);

} // namespace tornado::runtime

#endif
