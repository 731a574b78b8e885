#ifndef TORNADO_LIB_TRANSFORMS_LOCALUSES_H
#define TORNADO_LIB_TRANSFORMS_LOCALUSES_H

#include <llvm/IR/IntrinsicInst.h>

namespace tornado {

/// The uses of a pointer and of its subscripts, other than in further subscripts.
inline llvm::SmallVector<llvm::Use *> finalUsesOf(llvm::Value &pointer) {
  llvm::SmallVector<llvm::Use *> found;
  for (llvm::Use &use : pointer.uses())
    if (llvm::isa<llvm::GetElementPtrInst>(use.getUser()))
      found.append(finalUsesOf(*use.getUser()));
    else
      found.push_back(&use);
  return found;
}

/// Whether the use reaches the memory behind a pointer, and hands the address to nothing.
inline bool onlyAccesses(const llvm::Use &use) {
  const auto *user = llvm::cast<llvm::Instruction>(use.getUser());
  return llvm::isa<llvm::LoadInst, llvm::MemIntrinsic>(user) || user->isLifetimeStartOrEnd() ||
         (llvm::isa<llvm::StoreInst>(user) &&
          use.getOperandNo() == llvm::StoreInst::getPointerOperandIndex());
}

} // namespace tornado

#endif
