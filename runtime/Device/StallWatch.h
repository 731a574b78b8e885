// Tells a compiler that is at work from a driver that waits, which keeps a core busy too. Only the
// compiler allocates and frees memory all the time.
#ifndef TORNADO_RUNTIME_DEVICE_STALLWATCH_H
#define TORNADO_RUNTIME_DEVICE_STALLWATCH_H

#include <algorithm>
#include <optional>

namespace tornado::runtime {

class StallWatch {
public:
  explicit StallWatch(long heapBytes) : heapBytes(heapBytes) {}

  /// Takes the heap's size so many seconds into the build.
  bool hasStalled(double seconds, long bytes) {
    constexpr double shortestStall = 0.2, patienceWithoutSigns = 10;
    if (bytes != heapBytes)
      lastChange = seconds;
    heapBytes = bytes;
    // Another allocator may have taken the C library's place.
    if (!lastChange)
      return seconds > patienceWithoutSigns;
    // A large kernel has long passes.
    return seconds - *lastChange > std::max(shortestStall, *lastChange / 2);
  }

private:
  long heapBytes;
  std::optional<double> lastChange;
};

} // namespace tornado::runtime

#endif
