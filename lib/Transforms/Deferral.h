// A loop that normalises a row first stores its elements, and a later one scales them. A GPU is
// faster if it leaves the first stores out, and computes the elements again.
#ifndef TORNADO_LIB_TRANSFORMS_DEFERRAL_H
#define TORNADO_LIB_TRANSFORMS_DEFERRAL_H

#include "LoopCopy.h"

namespace tornado {

/// Lets a launch choose that for an array with these accesses, if they allow it. The choice is
/// right only if the array overlaps no other, and no other iteration touches its elements.
bool offerDeferral(LoopCopy &copy, llvm::ArrayRef<llvm::Instruction *> accesses);

/// Puts the first stores under that choice. It comes once the copy's loops are final.
void skipDeferredStores(llvm::Function &function);

} // namespace tornado

#endif
