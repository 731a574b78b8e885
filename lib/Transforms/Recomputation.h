// A scratch array that one loop fills cheaply from other arrays need not be stored at all. The
// loops after it can work each element out again, which is faster than the device's memory.
#ifndef TORNADO_LIB_TRANSFORMS_RECOMPUTATION_H
#define TORNADO_LIB_TRANSFORMS_RECOMPUTATION_H

#include "LoopCopy.h"

namespace tornado {

/// Lets a launch choose that for each such array, and sets the array's `producer`. Returns the
/// accesses that the copy now also makes in other loops.
std::set<Index> offerRecomputation(LoopCopy &copy, std::vector<bundle::ScratchArray> &scratch);

} // namespace tornado

#endif
