// Tells TORNADO_CHECK what a loop's values are, and how they may rightly differ from the host's.
#ifndef TORNADO_ANALYSIS_ROUNDING_H
#define TORNADO_ANALYSIS_ROUNDING_H

#include "tornado/Analysis/Address.h"
#include "tornado/Analysis/LoopCode.h"
#include "tornado/Bundle/CheckData.h"

namespace tornado {

/// The size of what the access's last subscript counts.
unsigned elementSizeOf(const MemoryAccess &access);

/// Fills in all that concerns the arrays, accesses, results and arithmetic of a lowered loop.
void describeValues(LoopCode &code, bundle::CheckData &data);

} // namespace tornado

#endif
