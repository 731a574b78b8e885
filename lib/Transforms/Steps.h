// What it takes to give the steps of an inner loop to the members of a crew.
#ifndef TORNADO_LIB_TRANSFORMS_STEPS_H
#define TORNADO_LIB_TRANSFORMS_STEPS_H

#include "LoopCopy.h"
#include "tornado/Analysis/Accumulation.h"

namespace tornado {

/// Whether its trip count can be computed before it, with no counter wrapping round.
bool hasKnownSteps(const LoopCode &code, const llvm::Loop &loop);

/// A sum that is printed as a counter, and does not wrap round.
llvm::Instruction *addCounters(llvm::IRBuilder<> &builder, llvm::Value *first, llvm::Value *second);

/// Has all members or lanes but the first start from nothing.
void startOnce(llvm::PHINode *phi, bundle::Operator op, llvm::Value *place,
               llvm::BasicBlock *preheader);

/// One of the original's loops, as it stands in a copy.
class Steps {
public:
  Steps(LoopCopy &copy, const llvm::Loop &loop);

  /// The header comes first.
  llvm::ArrayRef<llvm::BasicBlock *> blocks() const { return copied.getArrayRef(); }
  bool leavesValues() const;

  // These two are for a loop with known steps.

  /// Nothing if it carries or leaves any other value.
  std::optional<std::vector<Accumulation>> findAccumulations() const;
  /// Returns the counter, which a loop whose bounds come from data gets only now.
  llvm::PHINode *countFromZero();

private:
  bool isOutside(const llvm::User *user) const;

  LoopCopy &copy;
  const LoopCode &code;
  const llvm::Loop &loop;
  llvm::SetVector<llvm::BasicBlock *> copied;
  /// Of the phis that grow evenly, unless the loop has a counter already.
  llvm::DenseMap<llvm::PHINode *, llvm::Value *> strides;
};

} // namespace tornado

#endif
