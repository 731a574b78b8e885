#ifndef TORNADO_RUNTIME_PLACEMENT_SHORTCUT_H
#define TORNADO_RUNTIME_PLACEMENT_SHORTCUT_H

#include "Placement/Sizer.h"

#include <array>
#include <cstring>

namespace tornado::runtime {

/// The values that the size of a run came from, to tell a like size again with no evaluation.
class Shortcut {
public:
  static Shortcut always() {
    Shortcut shortcut;
    shortcut.isSet = true;
    return shortcut;
  }

  /// The host does the first `certainLoads` of the loads too, whatever the data.
  void remember(const Sizer &sizer, Uniforms &uniforms, std::size_t certainLoads,
                std::span<const tornado_object> objects);
  void forget() { isSet = false; }
  bool holdsAlways() const { return isSet && premiseCount == 0; }

  bool holds(std::span<const tornado_object> objects) const {
    if (!isSet || objects.size() < objectCount)
      return false;
    // In order, because an address is good only if the values before it are the same.
    for (const Premise &premise : std::span(premises).first(premiseCount)) {
      std::uintptr_t address = premise.offset;
      if (premise.object != bundle::none) {
        tornado_object object = objects[premise.object];
        address += reinterpret_cast<std::uintptr_t>(object.address);
        // A reference may have been bound to a null pointer's target.
        if (premise.offset + premise.size > object.size || address < nullPageEnd)
          return false;
      }
      if (bitsAt(address, premise.size) - premise.least > premise.width)
        return false;
    }
    return true;
  }

private:
  struct Premise {
    /// `none` if the offset is an address.
    Index object;
    unsigned size;
    std::uintptr_t offset;
    /// Its bits, as an unsigned number, lie from the least to so much more.
    std::uint64_t least = 0, width = 0;
  };

  static std::uint64_t bitsAt(std::uintptr_t address, unsigned size) {
    auto load = [&](auto bits) {
      std::memcpy(&bits, reinterpret_cast<const void *>(address), sizeof bits);
      return std::uint64_t(bits);
    };
    return size == 4   ? load(std::uint32_t())
           : size == 8 ? load(std::uint64_t())
           : size == 2 ? load(std::uint16_t())
                       : load(std::uint8_t());
  }

  bool isSet = false;
  /// The premises use no more objects than these.
  unsigned objectCount = 0, premiseCount = 0;
  std::array<Premise, 16> premises{};
};

} // namespace tornado::runtime

#endif
