// A work-item that waits for each step's loads in turn leaves a GPU's memory idle. A driver unrolls
// only the simplest loops by itself, so short steps are taken in rounds.
#ifndef TORNADO_RUNTIME_MAPPING_UNROLLING_H
#define TORNADO_RUNTIME_MAPPING_UNROLLING_H

#include "Mapping/LoopTree.h"

namespace tornado::runtime {

/// For a mapping that has its fences.
void overlapSteps(const LoopTree &tree, const Hazards &hazards, const Resources &resources,
                  Phases &phases);

} // namespace tornado::runtime

#endif
