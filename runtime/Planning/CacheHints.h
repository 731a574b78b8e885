// What a kernel does about arrays that it runs through from end to end, and that outgrow the
// caches.
#ifndef TORNADO_RUNTIME_PLANNING_CACHEHINTS_H
#define TORNADO_RUNTIME_PLANNING_CACHEHINTS_H

#include "Device/Device.h"
#include "Footprint/Footprint.h"

namespace tornado::runtime {

/// A bit for each access.
struct CacheHints {
  /// Those that are first to reach a line of memory, and so should ask for it early.
  std::uint64_t prefetched = 0;
  /// The stores that fill whole lines, which would be evicted before anything read them.
  std::uint64_t bypassing = 0;

  explicit operator bool() const { return prefetched || bypassing; }
};

/// For a CPU's vectors that go along the loops at `level`.
CacheHints findCacheHints(const Footprint &footprint, const DeviceInfo &device, unsigned level);

} // namespace tornado::runtime

#endif
