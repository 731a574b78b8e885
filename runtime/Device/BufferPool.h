#ifndef TORNADO_RUNTIME_DEVICE_BUFFERPOOL_H
#define TORNADO_RUNTIME_DEVICE_BUFFERPOOL_H

#include "Device/Device.h"
#include "Device/OpenCl.h"

#include <map>
#include <mutex>
#include <set>

namespace tornado::runtime {

/// Shared, so that queued work can keep memory out of the pool after its buffer is gone.
using DeviceMemory = std::shared_ptr<std::remove_pointer_t<cl_mem>>;

/// For memory that goes straight back to the driver.
DeviceMemory unpooled(cl_mem memory);

/// Rounds a size up by at most a sixteenth, or to the smallest class, so that buffers can be
/// reused.
std::size_t sizeClassOf(std::size_t bytes);

/// One device's memory objects. It must outlive them.
class BufferPool {
public:
  BufferPool(cl_context context, const DeviceInfo &device) : context(context), device(device) {}

  DeviceMemory allocate(std::size_t bytes);
  DeviceMemory wrap(void *host, std::size_t bytes, bool writable);

  /// Makes a call that returns a status, and if memory ran out, frees idle buffers and repeats it.
  /// Drivers allocate lazily, so any command that uses a buffer may need this.
  template <class Call> void withRoom(const char *action, Call call) {
    cl_int status = call();
    if (isOutOfMemory(status) && trim())
      status = call();
    check(status, action);
  }

private:
  cl_mem create(cl_mem_flags flags, std::size_t bytes, void *host);
  /// If there is none of that size, frees those that would raise the peak with a new one.
  cl_mem takeIdle(std::size_t capacity);
  void giveBack(cl_mem memory, std::size_t capacity);
  /// Returns whether there was anything to free.
  bool trim();
  /// Frees the largest idle buffers, until they have no more than this. Needs the lock.
  void shrinkTo(std::uint64_t mostIdle);

  cl_context context;
  const DeviceInfo &device;
  std::mutex mutex;
  std::multimap<std::size_t, cl_mem> idle;
  std::uint64_t idleBytes = 0, usedBytes = 0, mostUsedBytes = 0;
  /// The sizes that were freed for the peak's sake, and what may stay idle beyond that peak.
  std::set<std::size_t> freed;
  std::uint64_t spareBytes = 256 << 10;
};

} // namespace tornado::runtime

#endif
