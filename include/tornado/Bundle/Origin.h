#ifndef TORNADO_BUNDLE_ORIGIN_H
#define TORNADO_BUNDLE_ORIGIN_H

#include <cstdint>

namespace tornado::bundle {

/// Why Tornado tries to offload a loop.
enum class Origin : std::uint8_t {
  Marked,
  Adopted, ///< It has a pragma of OpenMP or OpenACC.
  Found,   ///< Nobody has said that it is independent.
  Fused,   ///< It stands for several neighbouring loops.
  Kernel,  ///< It is the grid of an explicit kernel.
  Last = Kernel
};

/// Whether nobody has asked for such a loop to be offloaded, so that it may fail without a word.
constexpr bool isAttempt(Origin origin) {
  return origin == Origin::Found || origin == Origin::Fused;
}

/// What messages call it.
constexpr const char *nounFor(Origin origin) {
  return origin == Origin::Kernel ? "kernel" : "loop";
}

} // namespace tornado::bundle

#endif
