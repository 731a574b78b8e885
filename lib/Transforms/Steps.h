// What it takes to give the steps of an inner loop to the members of a crew.
#ifndef TORNADO_LIB_TRANSFORMS_STEPS_H
#define TORNADO_LIB_TRANSFORMS_STEPS_H

#include "LoopCopy.h"
#include "tornado/Analysis/Accumulation.h"

namespace tornado {

/// Whether its trip count can be computed before it, with no counter wrapping round.
/// With `hasSteadyBound`, the launch has to prove that a bound in memory does not change.
bool hasKnownSteps(const LoopCode &code, const llvm::Loop &loop, bool hasSteadyBound = false);

/// Has the copy of such a loop load its bound only once.
void loadBoundOnce(LoopCopy &copy, const llvm::Loop &loop);

/// A sum that is printed as a counter, and does not wrap round.
llvm::Instruction *addCounters(llvm::IRBuilder<> &builder, llvm::Value *first, llvm::Value *second);

/// Has all members or lanes but the first start from nothing.
void startOnce(llvm::PHINode *phi, bundle::Operator op, llvm::Value *place,
               llvm::BasicBlock *preheader);

/// An accumulation over an inner loop's steps.
struct StepResult {
  Accumulation accumulation;
  /// For an extreme: the variables that change with it, as its index does.
  std::vector<Update> payloads{};
  /// Whether those come from the first of equal steps, or else from the last.
  bool keepsFirst = false;
};

/// One of the original's loops, as it stands in a copy.
class Steps {
public:
  Steps(LoopCopy &copy, const llvm::Loop &loop);

  /// The header comes first.
  llvm::ArrayRef<llvm::BasicBlock *> blocks() const { return copied.getArrayRef(); }
  bool leavesValues() const;

  // These two are for a loop with known steps.

  /// Nothing if it carries or leaves any other value.
  std::optional<std::vector<StepResult>> findResults() const;
  /// Returns the counter, which a loop whose bounds come from data gets only now.
  llvm::PHINode *countFromZero();

private:
  bool isOutside(const llvm::User *user) const;
  Update updateOf(llvm::PHINode *phi) const;

  LoopCopy &copy;
  const LoopCode &code;
  const llvm::Loop &loop;
  llvm::SetVector<llvm::BasicBlock *> copied;
  /// Of the phis that grow evenly, unless the loop has a counter already.
  llvm::DenseMap<llvm::PHINode *, llvm::Value *> strides;
};

} // namespace tornado

#endif
