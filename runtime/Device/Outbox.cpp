#include "Device/Outbox.h"

#include "Device/ProcessState.h"

#include <cstring>
#include <utility>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace tornado::runtime {

constexpr std::size_t outboxBytes = 1 << 20;

/// The host will not read the copy, which would push what it does need out of its cache.
static void copyPastCache(std::byte *to, const std::byte *from, std::size_t bytes) {
  std::size_t done = 0;
#ifdef __SSE2__
  constexpr std::size_t shortest = 4096, step = sizeof(__m128i);
  if (bytes >= shortest && reinterpret_cast<std::uintptr_t>(to) % step == 0) {
    for (; done + step <= bytes; done += step)
      _mm_stream_si128(reinterpret_cast<__m128i *>(to + done),
                       _mm_loadu_si128(reinterpret_cast<const __m128i *>(from + done)));
    _mm_sfence();
  }
#endif
  std::memcpy(to + done, from + done, bytes - done);
}

void Outbox::open() {
  FloatGuard floats;
  cl_int status = CL_SUCCESS;
  memory = cl().clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, outboxBytes,
                               nullptr, &status);
  if (status != CL_SUCCESS)
    return;
  void *mapped = cl().clEnqueueMapBuffer(queue, memory, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                         outboxBytes, 0, nullptr, nullptr, &status);
  if (status == CL_SUCCESS)
    pinned = static_cast<std::byte *>(mapped);
  else
    cl().clReleaseMemObject(memory);
}

std::byte *Outbox::take(const std::byte *host, Rows rows) {
  constexpr std::size_t smallestWrite = 64 << 10, line = 64;
  constexpr std::uint64_t requestsBeforePinning = 16;
  std::size_t bytes = rows.bytes * rows.count;
  if (bytes < smallestWrite || bytes > outboxBytes - used)
    return nullptr;
  if (++requests == requestsBeforePinning)
    open();
  if (!pinned)
    return nullptr;
  std::byte *packed = pinned + std::exchange(used, (used + bytes + line - 1) / line * line);
  for (std::size_t row = 0; row < rows.count; ++row)
    copyPastCache(packed + row * rows.bytes, host + row * rows.pitch, rows.bytes);
  return packed;
}

bool Outbox::close() {
  if (!pinned)
    return false;
  cl().clEnqueueUnmapMemObject(queue, memory, std::exchange(pinned, nullptr), 0, nullptr, nullptr);
  cl().clReleaseMemObject(memory);
  return true;
}

} // namespace tornado::runtime
