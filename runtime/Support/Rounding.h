#ifndef TORNADO_RUNTIME_SUPPORT_ROUNDING_H
#define TORNADO_RUNTIME_SUPPORT_ROUNDING_H

#include <cstddef>

namespace tornado::runtime {

inline std::size_t divideUp(std::size_t a, std::size_t b) { return (a + b - 1) / b; }
inline std::size_t roundUp(std::size_t size, std::size_t unit) {
  return divideUp(size, unit) * unit;
}

} // namespace tornado::runtime

#endif
