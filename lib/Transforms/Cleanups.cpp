// Clang sends every way out of a scope through one block of cleanups, which then switches on a slot
// to continue. Giving each way its own copy restores the source's loops and branches. LLVM's jump
// threading would too, but it also peels counters apart.
#include "Passes.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace tornado {
namespace {

bool storesTo(const Instruction &instruction, const Value *slot) {
  return isa<StoreInst>(instruction) && instruction.getOperand(1) == slot;
}

bool canBeCopied(BasicBlock &block, const Value *slot) {
  return block.getName().starts_with("cleanup") && !block.getName().starts_with("cleanup.cont") &&
         block.phis().empty() &&
         all_of(successors(&block), [](BasicBlock *next) { return next->phis().empty(); }) &&
         none_of(block, [&](Instruction &instruction) {
           return storesTo(instruction, slot) || instruction.isUsedOutsideOfBlock(&block);
         });
}

void follow(StoreInst &store) {
  Value *slot = store.getPointerOperand();
  if (any_of(make_range(std::next(store.getIterator()), store.getParent()->end()),
             [&](Instruction &later) { return storesTo(later, slot); }))
    return;
  for (BasicBlock *block = store.getParent();;) {
    auto *choice = dyn_cast<SwitchInst>(block->getTerminator());
    auto *load = choice ? dyn_cast<LoadInst>(choice->getCondition()) : nullptr;
    if (load && load->getPointerOperand() == slot) {
      choice->setCondition(store.getValueOperand());
      ConstantFoldTerminator(block);
    }
    BasicBlock *next = block->getSingleSuccessor();
    if (!next || !canBeCopied(*next, slot))
      return;
    ValueToValueMapTy copies;
    BasicBlock *copy = CloneBasicBlock(next, copies, "", block->getParent());
    copy->setName("");
    remapInstructionsInBlocks(copy, copies);
    block->getTerminator()->setSuccessor(0, copy);
    block = copy;
  }
}

} // namespace

void separateCleanups(Function &function) {
  SmallVector<StoreInst *> stores;
  for (Instruction &instruction : instructions(function))
    if (auto *store = dyn_cast<StoreInst>(&instruction);
        store && store->getPointerOperand()->getName() == "cleanup.dest.slot" &&
        isa<ConstantInt>(store->getValueOperand()))
      stores.push_back(store);
  for (StoreInst *store : stores)
    follow(*store);
}

} // namespace tornado
