// Where the pointers in a statement of the host's come from, and which lead to nothing that a
// device can have.
#ifndef TORNADO_LIB_ANALYSIS_HOSTPOINTERS_H
#define TORNADO_LIB_ANALYSIS_HOSTPOINTERS_H

#include "tornado/Analysis/HostEffects.h"

#include <llvm/ADT/SmallVector.h>

namespace tornado {

class HostPointers {
public:
  HostPointers(llvm::Function &statement, const std::vector<OutlinedObject> &objects);

  /// The pointers from which all values of this one are derived, but for those to private memory.
  llvm::SmallVector<llvm::Value *> rootsOf(llvm::Value *pointer) const;
  /// Whether no kernel can have a copy of what the pointer leads to.
  bool isPrivate(llvm::Value *pointer) const { return rootsOf(pointer).empty(); }
  /// 0 unless the root is a whole variable.
  std::uint64_t sizeOfVariable(const llvm::Value *root) const;
  /// Whether a pointer in memory that is not private may differ after it.
  bool mayStorePointer(llvm::Instruction &instruction, bool exceptPrivate) const;
  /// Whether the statement calls a function that may run marked loops.
  bool hasGuardedCallee() const { return !guardedCalls.empty(); }

private:
  bool isPrivateRoot(const llvm::Value *root) const;
  bool leadsToOwnMemory(const llvm::LoadInst &load) const;

  const std::vector<OutlinedObject> &objects;
  const llvm::DataLayout &layout;
  llvm::SmallVector<const llvm::CallBase *> guardedCalls;
};

} // namespace tornado

#endif
