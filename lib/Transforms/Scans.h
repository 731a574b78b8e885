// A scan is an accumulation whose running value the iterations use.
#ifndef TORNADO_LIB_TRANSFORMS_SCANS_H
#define TORNADO_LIB_TRANSFORMS_SCANS_H

#include "Order.h"

namespace tornado {

std::optional<Accumulation> matchScan(llvm::PHINode &phi, const llvm::Loop &loop);

/// Has the launch fail where another order than the loop's could change more than the rounding.
void prepareScan(LoopCode &code, const Accumulation &scan, const llvm::Loop &loop);

} // namespace tornado

#endif
