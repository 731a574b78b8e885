// Proves which accesses of a loop can go through strips, which lib/CodeGen/Rounds.cl describes.
#ifndef TORNADO_RUNTIME_MAPPING_STRIPS_H
#define TORNADO_RUNTIME_MAPPING_STRIPS_H

#include "Mapping/LoopTree.h"

namespace tornado::runtime {

/// For an innermost loop that one work-item takes by itself, whose neighbours differ in the counter
/// of the level `across`, if it has any. Returns the steps of a round, or 0 if it has given the
/// loop no strips.
unsigned chooseStrips(const LoopTree &tree, const Hazards &hazards, Index loop, Index across,
                      std::vector<StripUse> &uses);

} // namespace tornado::runtime

#endif
