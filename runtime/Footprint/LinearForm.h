// A range forgets that `top + 32` and `top` have one `top`. These forms keep such terms by name.
#ifndef TORNADO_RUNTIME_FOOTPRINT_LINEARFORM_H
#define TORNADO_RUNTIME_FOOTPRINT_LINEARFORM_H

#include "Footprint/Evaluator.h"

namespace tornado::runtime {

/// `affine` plus multiples of some nodes.
struct LinearForm {
  Value affine = Value::of(0);
  std::map<Index, Wide> terms;
};

/// The machine's value is congruent to the form in its own width. With `seesThroughCasts`, that
/// holds only for 32 bits.
LinearForm linearFormOf(Evaluator &evaluator, const std::vector<bundle::Node> &nodes, Index node,
                        bool seesThroughCasts);

/// For the `Trips` of a loop that ends at most a fixed distance after its start, as in a block.
std::optional<Wide> mostTripsInBlock(Evaluator &evaluator, const std::vector<bundle::Node> &nodes,
                                     const bundle::Node &trips);

} // namespace tornado::runtime

#endif
