#ifndef TORNADO_ANALYSIS_USES_H
#define TORNADO_ANALYSIS_USES_H

#include <llvm/IR/Instructions.h>

namespace tornado {

/// Before which the value is needed. For a phi, that is the end of the block that it comes from.
inline llvm::Instruction *pointOf(const llvm::Use &use) {
  auto *phi = llvm::dyn_cast<llvm::PHINode>(use.getUser());
  return phi ? phi->getIncomingBlock(use)->getTerminator()
             : llvm::cast<llvm::Instruction>(use.getUser());
}

/// A phi must keep one value for all its edges from a block.
inline void replaceUse(llvm::Use &use, llvm::Value *value) {
  auto *phi = llvm::dyn_cast<llvm::PHINode>(use.getUser());
  phi ? phi->setIncomingValueForBlock(phi->getIncomingBlock(use), value) : use.set(value);
}

} // namespace tornado

#endif
