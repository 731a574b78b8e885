// Gives a work-item several rows of a nest, or on a processor squares of it.
#ifndef TORNADO_RUNTIME_PLANNING_SPANS_H
#define TORNADO_RUNTIME_PLANNING_SPANS_H

#include "Planning/Geometry.h"

namespace tornado::runtime {

/// Whether an iteration is too short to hide its own loads' latency.
bool gainsFromSpans(const Footprint &footprint, const Geometry &geometry);
void shapeSpans(const Footprint &footprint, const Hardware &hardware, Geometry &geometry);

/// The stride of the last of these loops, if it crosses the lines of memory that the one before it
/// runs along. Otherwise 0.
Wide crossingStride(const Footprint &footprint, std::size_t depth);
void shapeSquares(const Footprint &footprint, Geometry &geometry);

} // namespace tornado::runtime

#endif
