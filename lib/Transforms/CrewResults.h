#ifndef TORNADO_LIB_TRANSFORMS_CREWRESULTS_H
#define TORNADO_LIB_TRANSFORMS_CREWRESULTS_H

#include "Order.h"
#include "Steps.h"

namespace tornado {

/// What each member and each lane accumulates for itself in an inner loop.
struct CrewReduction {
  llvm::PHINode *phi;
  bundle::Operator op;
  bool ordersZeros = false;

  /// What a member or a lane that has come to `value` passes on to be combined.
  llvm::Value *emitContribution(llvm::IRBuilder<> &builder, llvm::Value *value) const;
};

/// Combines what a crew has accumulated in an inner loop. Where that could differ from the
/// sequential result by more than rounding, each member replays all the steps in their order.
class CrewResults {
public:
  /// The header is the first of the blocks, and the loop still takes one step after the other.
  CrewResults(const bundle::Kernel &kernel, llvm::ArrayRef<llvm::BasicBlock *> blocks,
              llvm::BasicBlock *preheader, std::vector<StepResult> found);

  /// False if a replay may be needed, and the loop overwrites what that would read.
  bool arePossible(bool isInnermost);
  /// Copies the loop for the replay, adds mirrors, and returns all that the loop then accumulates.
  std::vector<CrewReduction> prepare(llvm::PHINode *counter);
  /// Returns the blocks that now lie between the loop and `after`. All members run them.
  /// Unless `isShared` is null or true, each member has taken all steps, and keeps its own results.
  llvm::SmallVector<llvm::BasicBlock *> combine(llvm::BasicBlock *after,
                                                llvm::Value *isShared = nullptr);

private:
  struct Result {
    Accumulation accumulation;
    CrewReduction own;
    llvm::Value *first;
    Extreme extreme{};
    bool isDoubtful = false, isReplayed = false;
    llvm::SmallVector<CrewReduction, 2> mirrors{};
    llvm::PHINode *replayed = nullptr;
    std::vector<Update> payloads{};
    bool keepsFirst = false;
    /// With payloads: the step from which they come, counted from 1, or 0 for none.
    llvm::PHINode *stamp = nullptr;
  };

  bool canReplay(const Result &result, bool isInnermost);
  void copyLoop(llvm::PHINode *counter);
  void addMirrors(Result &result);
  /// For an extreme with payloads: the best member's values of it and of them.
  static llvm::SmallVector<llvm::Value *> emitWinner(llvm::IRBuilder<> &builder,
                                                     const Result &result);
  /// The crew's result, and whether it needs a replay, or null.
  static std::pair<llvm::Value *, llvm::Value *> emitWhole(llvm::IRBuilder<> &builder,
                                                           const Result &result);

  const bundle::Kernel &kernel;
  llvm::ArrayRef<llvm::BasicBlock *> blocks;
  llvm::BasicBlock *preheader;
  std::vector<Result> results;
  llvm::SmallVector<llvm::BasicBlock *> replay;
  /// Whether the replay reads what the crew writes.
  bool readsWrites = false;
};

} // namespace tornado

#endif
