#ifndef TORNADO_LIB_ANALYSIS_SCRATCH_H
#define TORNADO_LIB_ANALYSIS_SCRATCH_H

#include "tornado/Analysis/Regions.h"

namespace tornado {

/// Lists the arrays of which each iteration has a copy, once the kernel's own have been described.
/// `locals` are the accesses to small local variables, in the program's order.
void describeScratch(LoopCode &code, Regions &regions, const llvm::LoopInfo &loops,
                     llvm::ArrayRef<MemoryAccess> locals);

} // namespace tornado

#endif
