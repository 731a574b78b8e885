// Finds the object that a pointer leads into, for accesses whose subscripts alone could reach
// outside it.
#ifndef TORNADO_RUNTIME_FOOTPRINT_BOUNDS_H
#define TORNADO_RUNTIME_FOOTPRINT_BOUNDS_H

#include "Footprint/Value.h"
#include "Host/HostMemory.h"
#include "tornado/launch.h"

#include <stdexcept>

namespace tornado::runtime {

/// Thrown before anything has changed, when the host has to run the loop.
struct Fallback : std::runtime_error {
  enum class Kind {
    Expected,   ///< Reported only on request.
    Surprising, ///< The user is warned, once.
    Failure,    ///< The loop takes a path that fails, which only the host can.
  };
  Fallback(Kind kind, const std::string &reason) : std::runtime_error(reason), kind(kind) {}
  Kind kind;
};

inline bool isEmpty(ByteRange range) { return range.begin >= range.end; }
inline std::size_t sizeOf(ByteRange range) { return range.end - range.begin; }
inline ByteRange bytesOf(const volatile void *address, std::size_t size) {
  auto begin = reinterpret_cast<std::uintptr_t>(address);
  return {begin, begin + size};
}
inline std::byte *pointerTo(ByteRange range) { return reinterpret_cast<std::byte *>(range.begin); }
inline bool overlap(ByteRange a, ByteRange b) {
  return std::max(a.begin, b.begin) < std::min(a.end, b.end);
}
inline ByteRange intersection(ByteRange a, ByteRange b) {
  return overlap(a, b) ? ByteRange{std::max(a.begin, b.begin), std::min(a.end, b.end)}
                       : ByteRange{};
}
inline ByteRange shifted(ByteRange range, std::intptr_t distance) {
  return isEmpty(range) ? range : ByteRange{range.begin + distance, range.end + distance};
}
inline ByteRange hull(ByteRange a, ByteRange b) {
  return isEmpty(a)   ? b
         : isEmpty(b) ? a
                      : ByteRange{std::min(a.begin, b.begin), std::max(a.end, b.end)};
}

constexpr ByteRange allMemory{0, std::uintptr_t(1) << 56};

/// The bytes of `size`-byte accesses at `base + offsets`, as far as a program can have memory
/// there.
ByteRange bytesAt(std::uintptr_t base, Range offsets, unsigned size);

/// Whether offsets that come from data reach so far that they say nothing of the array's size.
inline bool isGuess(Range offsets) { return offsets.high - offsets.low >= Wide(1) << 30; }

/// Sorts the ranges, and joins those that touch.
std::vector<ByteRange> united(std::vector<ByteRange> ranges);

/// An argument in `tornado_in`, `tornado_out` or `tornado_inout`.
struct StatedExtent {
  ByteRange bytes;
  std::size_t elementSize = 0;
  tornado_use use = TORNADO_READ_AND_WRITTEN;
};

class Bounds {
public:
  void addSection(std::uintptr_t base, ByteRange extent) { sections.emplace_back(base, extent); }
  void addVariable(ByteRange variable) { variables.push_back(variable); }
  void addContainer(ByteRange elements) { containers.push_back(elements); }

  bool isInVariable(ByteRange bytes) const;
  /// The program's own word on the extent.
  std::optional<ByteRange> statedExtent(std::uintptr_t base) const;

  /// The part of `wanted` that may be read, and that belongs to the same object as `base` as far
  /// as can be told. Nothing if `wanted` is a mere guess and no object is known.
  std::optional<ByteRange> confine(std::uintptr_t base, ByteRange wanted, bool isGuess);

  /// For bytes that were reached without `confine`.
  void noteIfUnowned(ByteRange bytes);

  ReadableMemory readable;
  /// What has been allowed although it may lie in no object. The allocator may hand such bytes out
  /// at any time, and no guard tells of a new object's first contents.
  std::vector<ByteRange> unowned;

private:
  ByteRange readableAround(std::uintptr_t anchor, ByteRange range);

  /// The rows of a table tend to lie in the same one.
  ByteRange latestObject;
  std::vector<std::pair<std::uintptr_t, ByteRange>> sections;
  std::vector<ByteRange> variables, containers;
};

} // namespace tornado::runtime

#endif
