#include "Passes.h"

#include "tornado/Analysis/Accumulation.h"
#include "tornado/Analysis/Analyses.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace tornado {
namespace {

/// The blocks that one side of a branch has to itself, and the one block that they lead to.
struct Arm {
  SetVector<BasicBlock *> blocks;
  BasicBlock *join = nullptr;
};

bool canBeSpeculated(BasicBlock &block) {
  return none_of(block, [](Instruction &instruction) {
    return !instruction.isLifetimeStartOrEnd() &&
           (instruction.mayHaveSideEffects() || isa<ReturnInst, UnreachableInst>(instruction) ||
            (instruction.isIntDivRem() && !isSafeToSpeculativelyExecute(&instruction)));
  });
}

std::optional<Arm> armOf(BranchInst &branch, unsigned side, const DominatorTree &dominators) {
  BasicBlock *first = branch.getSuccessor(side);
  if (!first->getSinglePredecessor())
    return Arm{{}, first};
  Arm arm;
  arm.blocks.insert(first);
  for (std::size_t next = 0; next < arm.blocks.size(); ++next) {
    if (!canBeSpeculated(*arm.blocks[next]))
      return std::nullopt;
    for (BasicBlock *successor : successors(arm.blocks[next])) {
      if (dominators.dominates(first, successor))
        arm.blocks.insert(successor);
      else if (arm.join && arm.join != successor)
        return std::nullopt;
      else
        arm.join = successor;
    }
  }
  return arm;
}

class Speculator {
public:
  explicit Speculator(LoopCode &code) : code(code) {}

  bool speculateOne(ArrayRef<Value *> values) {
    DominatorTree dominators(code.function);
    LoopInfo loops(dominators);
    ValueSet carried(values.begin(), values.end());
    for (std::size_t next = 0; next < carried.size(); ++next)
      carried.insert(carried[next]->user_begin(), carried[next]->user_end());
    carried.insert(nested.begin(), nested.end());

    for (Value *value : carried) {
      auto *branch = dyn_cast<BranchInst>(value);
      if (!branch || !branch->isConditional() || !loops.getLoopFor(branch->getParent()))
        continue;
      if (joinConditions(*branch, loops))
        return true;
      std::optional<Arm> taken = armOf(*branch, 0, dominators),
                         other = armOf(*branch, 1, dominators);
      if (!taken || !other || !taken->join || taken->join != other->join ||
          loops.isLoopHeader(taken->join) ||
          loops.getLoopFor(taken->join) != loops.getLoopFor(branch->getParent()) ||
          branch->getSuccessor(0) == branch->getSuccessor(1))
        continue;
      for (const Arm *arm : {&*taken, &*other})
        noteArm(*arm, loops);
      flatten(*branch, *taken, *other);
      return true;
    }
    return false;
  }

private:
  /// Makes one branch of the two that `a || b` and `a && b` have.
  bool joinConditions(BranchInst &branch, const LoopInfo &loops) {
    BasicBlock *head = branch.getParent();
    for (unsigned side : {0, 1}) {
      BasicBlock *shared = branch.getSuccessor(side), *second = branch.getSuccessor(1 - side);
      auto *next = dyn_cast<BranchInst>(second->getTerminator());
      if (!second->getSinglePredecessor() || !second->phis().empty() || !next ||
          !next->isConditional() || !shared->phis().empty() ||
          !is_contained(next->successors(), shared) ||
          loops.getLoopFor(head)->isLoopExiting(head) || !canBeSpeculated(*second))
        continue;
      code.kernel.speculates |= any_of(*second, IsaPred<LoadInst>);
      IRBuilder<> builder(next);
      Value *takesShared = builder.getInt1(next->getSuccessor(0) == shared);
      next->setCondition(builder.CreateSelect(branch.getCondition(),
                                              side ? next->getCondition() : takesShared,
                                              side ? takesShared : next->getCondition()));
      BranchInst::Create(second, head);
      nested.remove(&branch);
      branch.eraseFromParent();
      MergeBlockIntoPredecessor(second);
      return true;
    }
    return false;
  }

  /// The branches within an arm must go too, for a match to see all conditions of an update.
  void noteArm(const Arm &arm, const LoopInfo &loops) {
    bool hasLoop = any_of(arm.blocks, [&](BasicBlock *block) { return loops.isLoopHeader(block); });
    for (BasicBlock *block : arm.blocks) {
      code.kernel.speculates |= any_of(*block, [](Instruction &i) { return isa<LoadInst>(i); });
      if (!hasLoop && cast<BranchInst>(block->getTerminator())->isConditional())
        nested.insert(block->getTerminator());
    }
  }

  /// Runs one arm after the other, and then selects.
  void flatten(BranchInst &branch, const Arm &taken, const Arm &other) {
    BasicBlock *head = branch.getParent(), *join = taken.join;
    auto endOf = [&](const Arm &arm) {
      SmallSetVector<BasicBlock *, 4> last;
      for (BasicBlock *from : predecessors(join))
        if (arm.blocks.empty() ? from == head : arm.blocks.contains(from))
          last.insert(from);
      return SplitBlockPredecessors(join, last.getArrayRef(), "");
    };
    BasicBlock *takenEnd = endOf(taken), *otherEnd = endOf(other);
    IRBuilder<> builder(otherEnd->getTerminator());
    builder.SetCurrentDebugLocation(branch.getDebugLoc());
    for (PHINode &phi : join->phis()) {
      Value *ifTaken = phi.removeIncomingValue(takenEnd, /*DeletePHIIfEmpty=*/false);
      if (Value *ifNot = phi.getIncomingValueForBlock(otherEnd); ifNot != ifTaken)
        phi.setIncomingValueForBlock(otherEnd,
                                     builder.CreateSelect(branch.getCondition(), ifTaken, ifNot));
    }
    takenEnd->getTerminator()->setSuccessor(0, branch.getSuccessor(1));
    branch.getSuccessor(1)->replacePhiUsesWith(head, takenEnd);
    BranchInst::Create(branch.getSuccessor(0), head);
    nested.remove(&branch);
    branch.eraseFromParent();
  }

  LoopCode &code;
  SetVector<Instruction *> nested;
};

} // namespace

void speculateCarriedBranches(LoopCode &code) {
  DominatorTree dominators(code.function);
  LoopInfo loops(dominators);
  SmallVector<Value *> carried;
  for (PHINode &phi : rootLoop(loops).getHeader()->phis())
    if (!tagOf(&phi, Tag::Counter))
      carried.push_back(&phi);
  if (!carried.empty())
    speculateBranchesOn(code, carried);
}

void speculateBranchesOn(LoopCode &code, ArrayRef<Value *> values) {
  Speculator speculator(code);
  bool changed = false;
  while (speculator.speculateOne(values))
    changed = true;
  if (!changed)
    return;
  DominatorTree dominators(code.function);
  LoopInfo loops(dominators);
  for (BasicBlock &block : make_early_inc_range(code.function))
    if (BasicBlock *from = block.getSinglePredecessor();
        from && loops.getLoopFor(from) == loops.getLoopFor(&block))
      MergeBlockIntoPredecessor(&block, nullptr, &loops);
}

} // namespace tornado
