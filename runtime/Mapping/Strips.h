// Proves which accesses of a loop can go through strips, which lib/CodeGen/Rounds.cl describes.
#ifndef TORNADO_RUNTIME_MAPPING_STRIPS_H
#define TORNADO_RUNTIME_MAPPING_STRIPS_H

#include "Mapping/LoopTree.h"

namespace tornado::runtime {

/// Gives a loop strips and rounds, if it gains from them. One work-item takes the loop by itself,
/// and its neighbours differ in the counter of the level `across`, if it has any.
void chooseStrips(const LoopTree &tree, const Hazards &hazards, Index loop, Index across,
                  Phases &phases);

} // namespace tornado::runtime

#endif
