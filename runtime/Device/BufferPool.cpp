#include "Device/BufferPool.h"

#include "Device/DriverUse.h"
#include "Device/ResourceLimits.h"
#include "Support/Rounding.h"

#include <algorithm>
#include <bit>

namespace tornado::runtime {

DeviceMemory unpooled(cl_mem memory) {
  return {memory, [](cl_mem unused) {
            if (DriverUse use; use.granted())
              cl().clReleaseMemObject(unused);
          }};
}

std::size_t sizeClassOf(std::size_t bytes) {
  constexpr std::size_t smallestClass = 64;
  if (bytes <= smallestClass)
    return smallestClass;
  return std::max(bytes, roundUp(bytes, std::bit_floor(bytes) / 16));
}

DeviceMemory BufferPool::allocate(std::size_t bytes) {
  // A size that the device allows must not be rounded to one that it refuses.
  std::size_t capacity =
      std::max(bytes, std::min<std::size_t>(sizeClassOf(bytes), device.maxBufferBytes));
  cl_mem memory = takeIdle(capacity);
  if (!memory) {
    if (device.sharesHostMemory)
      requireRoomForBuffer(capacity);
    // PoCL aborts when a lazy allocation fails, and this flag makes it allocate at once.
    cl_mem_flags placement = device.kind == DeviceKind::Cpu ? CL_MEM_ALLOC_HOST_PTR : 0;
    memory = create(CL_MEM_READ_WRITE | placement, capacity, nullptr);
    recordDeviceMemory(std::int64_t(capacity));
  }
  {
    std::lock_guard lock(mutex);
    mostUsedBytes = std::max(mostUsedBytes, usedBytes += capacity);
  }
  return {memory, [this, capacity](cl_mem unused) { giveBack(unused, capacity); }};
}

DeviceMemory BufferPool::wrap(void *host, std::size_t bytes, bool writable) {
  if (bytes == 0)
    return allocate(0);
  cl_mem_flags access = writable ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY;
  return unpooled(create(access | CL_MEM_USE_HOST_PTR, bytes, host));
}

cl_mem BufferPool::create(cl_mem_flags flags, std::size_t bytes, void *host) {
  if (bytes > device.maxBufferBytes)
    throw DeviceError("a buffer of " + std::to_string(bytes) +
                      " bytes exceeds the device's limit of " +
                      std::to_string(device.maxBufferBytes));
  cl_mem memory = nullptr;
  withRoom("allocating device memory", [&] {
    cl_int status = CL_SUCCESS;
    memory = cl().clCreateBuffer(context, flags, bytes, host, &status);
    return status;
  });
  return memory;
}

cl_mem BufferPool::takeIdle(std::size_t capacity) {
  std::lock_guard lock(mutex);
  auto found = idle.extract(capacity);
  if (!found) {
    // A time loop whose phases have temporaries of different sizes would pay the driver in each
    // step.
    spareBytes += freed.contains(capacity) ? capacity : 0;
    shrinkTo(spareBytes + mostUsedBytes - std::min(mostUsedBytes, usedBytes + capacity));
    return nullptr;
  }
  idleBytes -= capacity;
  return found.mapped();
}

void BufferPool::giveBack(cl_mem memory, std::size_t capacity) {
  DriverUse use;
  if (!use.granted())
    return;
  std::lock_guard lock(mutex);
  idle.emplace(capacity, memory);
  idleBytes += capacity;
  usedBytes -= capacity;
  // Leave most of the device to other programs.
  shrinkTo(device.memoryBytes / 4);
}

void BufferPool::shrinkTo(std::uint64_t mostIdle) {
  while (idleBytes > mostIdle) {
    auto largest = idle.extract(std::prev(idle.end()));
    idleBytes -= largest.key();
    freed.insert(largest.key());
    recordDeviceMemory(-std::int64_t(largest.key()));
    cl().clReleaseMemObject(largest.mapped());
  }
}

bool BufferPool::trim() {
  std::lock_guard lock(mutex);
  bool hadIdle = !idle.empty();
  shrinkTo(0);
  return hadIdle;
}

} // namespace tornado::runtime
