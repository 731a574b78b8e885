// A loop over a flattened index takes its counter apart, as in `row = i / n, column = i % n`. Those
// are the counter's digits. Subscripts that are linear in them can be compared as in a nest.
#ifndef TORNADO_RUNTIME_FOOTPRINT_DIGITS_H
#define TORNADO_RUNTIME_FOOTPRINT_DIGITS_H

#include "Footprint/Overlap.h"

namespace tornado::runtime {

class Digits {
public:
  Digits(const Footprint &footprint, Evaluator &evaluator);

  /// Whether they prove that two accesses to plain arrays never meet in different iterations of
  /// the outermost loop.
  bool separate(Index first, Index second);

private:
  void view(Range counter);
  std::optional<Wide> nextRadix();
  const std::optional<Shape> &shapeOf(Index access);

  const Footprint &footprint;
  Evaluator &evaluator;
  /// Of all digits but the highest, from the lowest on.
  std::vector<Wide> radices;
  /// In a nest that has a loop for each digit.
  std::map<Index, std::optional<Shape>> shapes;
};

} // namespace tornado::runtime

#endif
