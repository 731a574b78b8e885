#include "Leaders.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace tornado {
namespace {

bool changesMemory(Instruction *instruction) {
  return MemoryAccess::of(instruction) && !isa<LoadInst>(instruction);
}

/// The stores, and the instructions of their block whose values go nowhere else. All members
/// compute the addresses, since a pointer cannot pass through a phi.
SmallPtrSet<Instruction *, 16> findLeadersWork(BasicBlock &block) {
  SmallPtrSet<Instruction *, 16> work;
  for (Instruction &instruction : reverse(block))
    if (changesMemory(&instruction) || isPseudo(&instruction, Pseudo::SetState) ||
        (!isa<PHINode>(instruction) && !instruction.getType()->isPointerTy() &&
         !instruction.isTerminator() && !instruction.mayHaveSideEffects() &&
         all_of(instruction.users(),
                [&](User *user) { return work.contains(cast<Instruction>(user)); })))
      work.insert(&instruction);
  return work;
}

/// Makes each value that leaves the guarded block pass through a phi.
void guard(ArrayRef<Instruction *> run, Value *member, std::optional<Index> fencedLoop) {
  Instruction *next = run.back()->getNextNode();
  IRBuilder<> builder(next);
  auto fence = [&] {
    if (fencedLoop)
      createPseudo(
          builder, Pseudo::Fence, builder.getVoidTy(),
          {builder.getInt32(*fencedLoop), builder.getInt32(int(FencePlace::BesideStores))});
  };
  fence();
  BasicBlock *head = next->getParent();
  Instruction *end = SplitBlockAndInsertIfThen(builder.CreateIsNull(member), next, false);
  for (Instruction *instruction : run)
    instruction->moveBefore(end);
  builder.SetInsertPoint(next);
  for (Instruction *instruction : run) {
    if (!instruction->isUsedOutsideOfBlock(end->getParent()))
      continue;
    PHINode *phi = builder.CreatePHI(instruction->getType(), 2, instruction->getName());
    instruction->replaceUsesOutsideBlock(phi, end->getParent());
    phi->addIncoming(instruction, end->getParent());
    phi->addIncoming(Constant::getNullValue(phi->getType()), head);
  }
  fence();
}

} // namespace

std::vector<Instruction *> leaveStoresToLeader(BasicBlock &block, Value *member, Index loop) {
  SmallPtrSet<Instruction *, 16> work = findLeadersWork(block);
  std::vector<Instruction *> repeated;
  // A run takes the leader's accesses up to the next one that all members make.
  std::vector<std::vector<Instruction *>> runs(1);
  SmallPtrSet<Value *, 16> inRuns;
  for (Instruction &instruction : block) {
    bool isAccess = MemoryAccess::of(&instruction).has_value();
    if (!work.contains(&instruction)) {
      if (isAccess)
        repeated.push_back(&instruction);
      if (isAccess || instruction.mayHaveSideEffects())
        runs.emplace_back();
    } else if (isAccess || instruction.mayHaveSideEffects() ||
               any_of(instruction.operands(),
                      [&](Value *operand) { return inRuns.contains(operand); })) {
      inRuns.insert(&instruction);
      runs.back().push_back(&instruction);
    }
  }
  for (const std::vector<Instruction *> &run : runs)
    if (!run.empty())
      guard(run, member, any_of(run, changesMemory) ? std::optional(loop) : std::nullopt);
  return repeated;
}

} // namespace tornado
