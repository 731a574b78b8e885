#ifndef TORNADO_RUNTIME_SUPPORT_ROUNDING_H
#define TORNADO_RUNTIME_SUPPORT_ROUNDING_H

#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <span>

namespace tornado::runtime {

inline std::size_t divideUp(std::size_t a, std::size_t b) { return (a + b - 1) / b; }
inline std::size_t roundUp(std::size_t size, std::size_t unit) {
  return divideUp(size, unit) * unit;
}

inline std::uint64_t productOf(std::span<const std::uint64_t> counts) {
  return std::reduce(counts.begin(), counts.end(), std::uint64_t(1), std::multiplies());
}

} // namespace tornado::runtime

#endif
