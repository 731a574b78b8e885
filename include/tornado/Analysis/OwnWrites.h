#ifndef TORNADO_ANALYSIS_OWNWRITES_H
#define TORNADO_ANALYSIS_OWNWRITES_H

#include <llvm/IR/Function.h>

namespace tornado {

/// Whether a call that returns is sure to have written nothing but its own variables and blocks,
/// its result, and for a constructor its object. It takes as long as inlining all that the function
/// calls.
bool writesOnlyItsOwn(llvm::Function &function, bool isConstructor);

} // namespace tornado

#endif
