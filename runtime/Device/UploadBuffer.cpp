#include "Device/UploadBuffer.h"

#include "Device/ProcessState.h"
#include "Support/Rounding.h"

#include <cstring>
#include <utility>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace tornado::runtime {

constexpr std::size_t uploadBytes = 1 << 20;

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

std::byte *UploadBuffer::take(const std::byte *host, Rows rows) {
  constexpr std::size_t line = 64;
  constexpr std::uint64_t requestsBeforePinning = 16;
  std::size_t bytes = rows.bytes * rows.count;
  if (bytes == 0 || bytes > uploadBytes - used)
    return nullptr;
  if (++requests == requestsBeforePinning) {
    DefaultFloats floats;
    pinned = pinMemory(context, queue, uploadBytes);
  }
  if (!pinned.bytes)
    return nullptr;
  std::byte *packed = pinned.bytes + std::exchange(used, roundUp(used + bytes, line));
  for (std::size_t row = 0; row < rows.count; ++row)
    copyPastCache(packed + row * rows.bytes, host + row * rows.pitch, rows.bytes);
  return packed;
}

bool UploadBuffer::close() {
  auto [buffer, bytes] = std::exchange(pinned, {});
  if (!bytes)
    return false;
  cl().clEnqueueUnmapMemObject(queue, buffer, bytes, 0, nullptr, nullptr);
  cl().clReleaseMemObject(buffer);
  return true;
}

} // namespace tornado::runtime
