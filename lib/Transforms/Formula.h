#ifndef TORNADO_LIB_TRANSFORMS_FORMULA_H
#define TORNADO_LIB_TRANSFORMS_FORMULA_H

#include "LoopCopy.h"

#include <llvm/ADT/SetVector.h>

namespace tornado {

/// How an inner loop computes a value from its counter, from arrays that are only read, and from
/// what no step changes. A later loop can compute it again.
class Formula {
public:
  /// Nothing if the value needs more than that, or so many loads that storing it is cheaper.
  static std::optional<Formula> of(const LoopCode &code, const llvm::Loop &loop,
                                   llvm::Value *value);

  /// Computes it in the copy, for a step of the loop.
  llvm::Value *repeat(LoopCopy &copy, llvm::IRBuilder<> &builder, llvm::Value *step) const;

  /// Its instructions within the loop.
  llvm::SetVector<llvm::Instruction *> parts;
  unsigned cycles = 0;

private:
  llvm::Value *value = nullptr;
  llvm::PHINode *counter = nullptr;
  llvm::SetVector<llvm::Instruction *> invariants;
};

/// Has the users of a load take `again` instead, in a launch for which `isChosen` holds.
void offerInstead(llvm::IRBuilder<> &builder, llvm::Value *isChosen, llvm::Value *again,
                  llvm::Instruction &loaded);

} // namespace tornado

#endif
