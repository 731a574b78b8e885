#ifndef TORNADO_RUNTIME_HOST_MAPPINGS_H
#define TORNADO_RUNTIME_HOST_MAPPINGS_H

#include "Host/HostMemory.h"

namespace tornado::runtime {

inline bool contains(ByteRange outer, ByteRange inner) {
  return outer.begin <= inner.begin && inner.end <= outer.end;
}

/// Whether the range lies below the program break, where malloc keeps the main thread's blocks.
/// Only the first call asks the kernel.
bool isInMainHeap(ByteRange range);

/// What the calling thread's callers have of its stack, or nothing if that is unknown.
ByteRange callersStack();

/// Whether every page exists, with whatever protection. One system call.
bool isMapped(ByteRange range);

/// True if the kernel could read every page. False proves nothing, as old kernels cannot be asked.
bool probeReadable(ByteRange range);

/// The parts of the range that /proc/self/maps lists as readable. Slow.
std::vector<ByteRange> readableMappingsIn(ByteRange range);

} // namespace tornado::runtime

#endif
