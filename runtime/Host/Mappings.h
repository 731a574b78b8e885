#ifndef TORNADO_RUNTIME_HOST_MAPPINGS_H
#define TORNADO_RUNTIME_HOST_MAPPINGS_H

#include "Host/HostMemory.h"

#include <string>

namespace tornado::runtime {

/// Bytes that run over the end of the address space lie in nothing.
inline bool contains(ByteRange outer, ByteRange inner) {
  return outer.begin <= inner.begin && inner.begin <= inner.end && inner.end <= outer.end;
}

/// Whether the range lies below the program break, where malloc keeps the main thread's blocks.
/// Only the first call asks the kernel.
bool isInMainHeap(ByteRange range);

/// All of the calling thread's own stack, or nothing if that is unknown.
ByteRange threadsStack();

/// That stack from a place up. Empty if the place is on a fiber's stack, of which nothing is known.
ByteRange stackFrom(std::uintptr_t place);

/// What the calling thread's callers have of its stack, or nothing if that is unknown.
ByteRange callersStack();

/// For a thread of a team, for as long as it is in there: what its leader's callers have of theirs.
void shareStack(ByteRange leaders);
/// Whether the range lies in one of those two, which needs no system call to tell.
bool isOnLiveStack(ByteRange range);

/// Whether every page exists, with whatever protection. One system call.
bool isMapped(ByteRange range);

/// True if the kernel could read every page. False proves nothing, as old kernels cannot be asked.
bool probeReadable(ByteRange range);

/// The parts of the range that /proc lists as readable, up to the ends of their files. Slow.
std::vector<ByteRange> readableMappingsIn(ByteRange range);

/// Slow.
std::vector<ByteRange> readableMappingsWithoutFiles();

/// How memory is shared with a file or another process.
enum class Sharing { None, ReadOnly, Writable };

/// The most that holds for a part of the range. Slow.
Sharing sharingOf(ByteRange range);

/// Whether this process can write all of the range, and shares none of it. Slow.
bool isPrivatelyWritable(ByteRange range);

/// The file behind some memory. Its inode is 0 if there is none.
struct Backing {
  std::uint64_t inode = 0;
  std::string path;
};

/// Nothing unless the range is all private, and has either no file or one that the process does not
/// map as shared too. The main thread's stack gives nothing. Slow.
std::optional<Backing> privateBackingOf(ByteRange range);

/// Those that cannot be read, and those with no file that cannot be written. Slow.
std::vector<ByteRange> protectedMappings();

} // namespace tornado::runtime

#endif
