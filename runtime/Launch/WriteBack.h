// Stores what a kernel wrote into the host's memory. The bytes between may be another thread's.
#ifndef TORNADO_RUNTIME_LAUNCH_WRITEBACK_H
#define TORNADO_RUNTIME_LAUNCH_WRITEBACK_H

#include "Device/Device.h"
#include "Footprint/Footprint.h"

#include <functional>

namespace tornado::runtime {

/// A run of bytes, repeated at even distances in any number of dimensions.
struct Pattern {
  struct Repeat {
    std::size_t stride, count;
    auto operator<=>(const Repeat &) const = default;
  };

  std::uintptr_t begin = 0;
  std::size_t run = 0;
  /// From the shortest stride.
  std::vector<Repeat> repeats;

  ByteRange extent() const;
};

/// The bytes of a certain access.
Pattern patternOf(const Shape &shape, std::uintptr_t base, unsigned size);

/// Joins patterns whose runs touch, such as those of a structure's fields, if `mayJoin` agrees.
std::vector<Pattern> merged(std::vector<Pattern> patterns,
                            const std::function<bool(const Pattern &, const Pattern &)> &mayJoin);

/// Copies the pattern, which starts at `offset` in the buffer. Returns the bytes that moved.
std::size_t readPattern(Stream &stream, const Buffer &buffer, std::size_t offset,
                        const Pattern &pattern);

/// Stores the bytes in which `changed` differs from `original`.
void storeChanges(ByteRange to, const std::byte *original, const std::byte *changed);

} // namespace tornado::runtime

#endif
