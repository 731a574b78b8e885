// Random numbers that are the same with every standard library, so that a seed names a failure.
#ifndef TORNADO_TEST_UNIT_FOOTPRINT_RANDOM_H
#define TORNADO_TEST_UNIT_FOOTPRINT_RANDOM_H

#include "Footprint/Value.h"

#include <random>

namespace tornado::runtime {

class Random {
public:
  explicit Random(unsigned seed) : engine(seed) {}

  std::int64_t between(std::int64_t low, std::int64_t high) {
    return low + std::int64_t(engine() % std::uint64_t(high - low + 1));
  }
  bool oneIn(int count) { return between(1, count) == 1; }
  template <class Enum> Enum among(Enum first, Enum last) {
    return static_cast<Enum>(between(static_cast<int>(first), static_cast<int>(last)));
  }

  /// A few iterations, which need not start at the first.
  Range counter() {
    Wide low = oneIn(3) ? between(1, 3) : 0;
    return {low, low + between(0, 3)};
  }

private:
  std::mt19937_64 engine;
};

using Counters = std::array<Wide, 2>;

/// The iterations of a box of two loops.
inline std::vector<Counters> iterationsIn(const Box &box) {
  std::vector<Counters> iterations;
  for (Wide outer = box[0].low; outer <= box[0].high; ++outer)
    for (Wide inner = box[1].low; inner <= box[1].high; ++inner)
      iterations.push_back({outer, inner});
  return iterations;
}

inline Wide stridedPart(const Value &value, Counters counters) {
  return value.strides[0] * counters[0] + value.strides[1] * counters[1];
}

} // namespace tornado::runtime

#endif
