// Finds a home for each copy of a scratch array.
#ifndef TORNADO_RUNTIME_MAPPING_SCRATCH_H
#define TORNADO_RUNTIME_MAPPING_SCRATCH_H

#include "Mapping/Conflicts.h"

namespace tornado::runtime {

/// Whether no array that is written shares a byte with another.
bool areArraysDistinct(const Footprint &footprint);

/// For loops that have their mappings. False if there is no room.
bool placeScratch(const LoopTree &tree, Conflicts &conflicts, const Resources &resources,
                  bool mayBeLocal, Phases &phases);

} // namespace tornado::runtime

#endif
