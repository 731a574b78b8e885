#ifndef TORNADO_LIB_TRANSFORMS_RESUMPTIONS_H
#define TORNADO_LIB_TRANSFORMS_RESUMPTIONS_H

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Instructions.h>

namespace tornado {

/// The blocks from whose start a path leads to a use, without passing the definition.
llvm::SetVector<llvm::BasicBlock *> whereLive(llvm::Instruction &value);

// For these, each call has to begin a block with one predecessor.

/// Has the subscript of an element wait for the calls, instead of the addresses of all its fields.
void computeAddressesLate(llvm::Function &body, llvm::ArrayRef<llvm::CallInst *> calls);

/// Makes one call of those whose results are treated alike, as in the cases of a material.
void mergeLikeCalls(llvm::SmallVectorImpl<llvm::CallInst *> &calls);

} // namespace tornado

#endif
