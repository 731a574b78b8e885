// A work-item that walks along a line by itself uses a few bytes of each line of memory that it
// asks for. With the elements of several steps in a strip, it can move whole vectors instead.
#ifndef TORNADO_LIB_TRANSFORMS_STRIPS_H
#define TORNADO_LIB_TRANSFORMS_STRIPS_H

#include "tornado/Analysis/LoopCode.h"

#include <llvm/Analysis/LoopInfo.h>

namespace tornado {

/// For a kernel whose tree of loops has been described. `loops` are those of its own function.
std::vector<bundle::Strip> findStrips(const LoopCode &code, const llvm::LoopInfo &loops);

} // namespace tornado

#endif
