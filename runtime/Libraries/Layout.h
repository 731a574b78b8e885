// Where the elements of a matrix or a grid lie, and kernels that move just those.
#ifndef TORNADO_RUNTIME_LIBRARIES_LAYOUT_H
#define TORNADO_RUNTIME_LIBRARIES_LAYOUT_H

#include "Device/Device.h"
#include "Residency/Pattern.h"

namespace tornado::runtime {

/// In the order of the letters that BLAS has for them: s, d, c, z.
enum class Element : std::uint8_t { Float, Double, ComplexFloat, ComplexDouble };

constexpr bool isDouble(Element element) { return unsigned(element) & 1; }
constexpr bool isComplex(Element element) { return element >= Element::ComplexFloat; }
constexpr std::size_t sizeOf(Element element) {
  return std::size_t(4) << (isDouble(element) + isComplex(element));
}

struct Layout {
  /// In elements.
  struct Axis {
    std::size_t count = 1, stride = 0;
  };

  Element element = Element::Float;
  /// The first is the one that would be contiguous in a packed copy.
  std::array<Axis, 4> axes{};

  std::size_t count() const;
  /// The elements from the first to the last, with the gaps. It saturates.
  std::size_t reach() const;
  /// The same elements in the same order, without gaps.
  Layout packed() const;
  bool isPacked() const;
  /// False if two elements may have one address.
  bool isDistinct() const;
  Pattern at(std::uintptr_t address) const;
};

/// An array's place on a device. The offset is in bytes.
struct Placed {
  const Buffer *buffer = nullptr;
  std::size_t offset = 0;
};

/// These leave the gaps between the elements alone. Both layouts have the same counts.
void copyElements(Queue &queue, Placed to, const Layout &toLayout, Placed from,
                  const Layout &fromLayout, Account account);
void clearElements(Queue &queue, Placed array, const Layout &layout, Account account);

} // namespace tornado::runtime

#endif
