#ifndef TORNADO_RUNTIME_HOST_HOSTMEMORY_H
#define TORNADO_RUNTIME_HOST_HOSTMEMORY_H

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace tornado::runtime {

struct ByteRange {
  std::uintptr_t begin = 0, end = 0;

  auto operator<=>(const ByteRange &) const = default;
};

constexpr std::uintptr_t nullPageEnd = 4096;

/// Smaller heap blocks are not tracked.
constexpr std::size_t smallestTrackedBlock = 256;

/// Answers as `isReadable` does. Once it has been asked often, it goes by one listing of the
/// mappings and makes no more system calls. So it must not outlive the caller's present step.
class ReadableMemory {
public:
  bool has(ByteRange range);
  /// Whether it has made that listing, and the range is in there.
  bool lists(ByteRange range) const;

private:
  std::size_t questions = 0;
  std::vector<ByteRange> mappings;
};

/// The heap block that contains the address, with its requested size. It is mapped, but otherwise
/// only a hint: code that Tornado did not link may have freed or resized it.
std::optional<ByteRange> heapBlockAt(std::uintptr_t address, const ReadableMemory *known = nullptr);

/// The same, if the allocator confirms that it is a live block. That needs the C library's own.
std::optional<ByteRange> liveBlockAt(std::uintptr_t address);

/// The untracked block that seems to start here, by the C library's words around it. It is a hint.
std::optional<ByteRange> smallBlockAt(std::uintptr_t start, ReadableMemory &readable);

/// Whether a block with exactly these bytes is tracked. This is much quicker than those above.
bool isTrackedBlock(ByteRange block);

/// Marks the tracked block that starts at this address. The mark goes when the block is freed.
class BlockWatch {
public:
  BlockWatch() = default;
  explicit BlockWatch(std::uintptr_t start);

  /// False if no block is tracked there.
  explicit operator bool() const { return entry; }
  bool isFreed() const { return !(__atomic_load_n(entry, __ATOMIC_RELAXED) & mark); }
  bool operator==(const BlockWatch &) const = default;

private:
  static constexpr std::uint64_t mark = std::uint64_t(1) << 63;

  const std::uint64_t *entry = nullptr;
};

/// Marks a tracked block as one that unseen code cannot reach, until it is freed.
void noteUnescapedBlock(std::uintptr_t start);
/// Empty unless the address lies in such a block.
ByteRange unescapedBlockAt(std::uintptr_t address);

/// The size of a live block from `malloc`, or from `new`, if its allocator can be asked.
std::optional<std::size_t> allocatedSize(std::uintptr_t start, bool isFromNew);

/// Whether it lies in the code or the static data of the executable or a library.
bool isInLoadedObject(ByteRange range);

/// The variable with static storage that contains the address, if its file has a symbol table.
std::optional<ByteRange> staticObjectAt(std::uintptr_t address);

/// The maximal readable parts of the range, in order. Bytes that AddressSanitizer has poisoned are
/// not readable.
std::vector<ByteRange> readablePartsOf(ByteRange range);

/// Whether all of a small range is readable.
bool isReadable(ByteRange range);

/// Whether a range of any size can be read without a signal. Unlike those above, it does not take
/// the heap, stacks and static arrays on trust, and so it costs a system call or three.
bool canBeCopied(ByteRange range);

} // namespace tornado::runtime

#endif
