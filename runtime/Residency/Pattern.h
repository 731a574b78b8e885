#ifndef TORNADO_RUNTIME_RESIDENCY_PATTERN_H
#define TORNADO_RUNTIME_RESIDENCY_PATTERN_H

#include "Footprint/Footprint.h"
#include "Residency/IntervalSet.h"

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
  /// Of all runs, or about `SIZE_MAX` if those are more.
  std::size_t bytes() const;
  /// Whether it has many runs, which leave out little of its extent.
  bool isNearlyWhole() const;
  /// Sorts the repeats, and turns those that leave no gap into a longer run.
  void normalise();
  /// Nothing if its runs are too many or too close to be worth telling apart.
  std::optional<IntervalSet> intervals() const;
  /// Nothing if they are more than `most`.
  std::optional<IntervalSet> runs(std::size_t most) const;
};

/// The bytes of a certain access.
Pattern patternOf(const Shape &shape, std::uintptr_t base, unsigned size);

/// Joins patterns whose runs touch, such as those of a structure's fields.
std::vector<Pattern> merged(std::vector<Pattern> patterns);

} // namespace tornado::runtime

#endif
