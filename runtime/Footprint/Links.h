// Finds the memory behind pointers that the host cannot tie to an iteration, by following all that
// the loop might.
#ifndef TORNADO_RUNTIME_FOOTPRINT_LINKS_H
#define TORNADO_RUNTIME_FOOTPRINT_LINKS_H

#include "Footprint/Evaluator.h"

namespace tornado::runtime {

/// Of one run.
constexpr std::size_t mostRows = 1 << 24;

/// For each of the kernel's arrays: the ranges to which its links lead, in order. Throws Fallback.
std::vector<std::vector<ByteRange>> followLinks(const bundle::Kernel &kernel, Evaluator &evaluator);

/// All pointers that a node may give, in whichever place of their tables. Nothing if it has none.
std::optional<std::vector<std::uintptr_t>> possiblePointers(const bundle::Kernel &kernel,
                                                            Evaluator &evaluator, Index node);

} // namespace tornado::runtime

#endif
