// Moves many small pieces of a buffer in one copy. A kernel packs them on the device, or puts them
// in their places.
#ifndef TORNADO_RUNTIME_RESIDENCY_PACKING_H
#define TORNADO_RUNTIME_RESIDENCY_PACKING_H

#include "Residency/IntervalSet.h"
#include "Residency/Journal.h"

namespace tornado::runtime {

/// The leading ranges that have one size and one distance.
Rows leadingRows(std::span<const ByteRange> ranges);

/// Whether packing beats a copy of these bytes that takes so many commands. The kernel has to be
/// built, so that holds only once the process has spent a while on such copies.
bool isWorthPacking(const IntervalSet &bytes, std::size_t commands);

/// While it lives, its thread packs nothing, and so does not make a driver build.
class PackingBan {
public:
  PackingBan() { ++count; }
  ~PackingBan() { --count; }
  PackingBan(const PackingBan &) = delete;
  PackingBan &operator=(const PackingBan &) = delete;

  static bool exists() { return count > 0; }

private:
  static inline constinit thread_local unsigned count = 0;
};

/// A buffer that holds the host's bytes from the address `origin` on. Both members return the bytes
/// that they could not move, as on a device that has no room for the packed ones.
struct Packer {
  IntervalSet send(const IntervalSet &bytes,
                   const std::function<const std::byte *(std::uintptr_t)> &source) const;
  IntervalSet fetch(const IntervalSet &bytes,
                    const std::function<void(ByteRange, const std::byte *)> &store) const;

  Queue &queue;
  const Buffer &buffer;
  std::uintptr_t origin;
  Copy &copy;
};

} // namespace tornado::runtime

#endif
