// A private array starts undefined in each thread, and keeps its contents from one of that thread's
// iterations to the next. A work-item has no earlier iteration, so it must not read such contents.
#include "Passes.h"

#include "tornado/Analysis/Accumulation.h"
#include "tornado/Analysis/Analyses.h"

#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace tornado {
namespace {

/// Fills what an iteration has not written. Data that happens to equal it only costs a fallback.
constexpr std::uint8_t unwrittenByte = 0xa5;

/// The values and the blocks that may differ from one iteration of the loop to the next.
class Variation {
public:
  Variation(Function &function, const Loop &loop) : loop(loop), later(function) {
    for (PHINode &phi : loop.getHeader()->phis())
      values.insert(&phi);
    SmallPtrSet<Value *, 8> written;
    std::vector<MemoryAccess> accesses = MemoryAccess::allIn(function);
    for (const MemoryAccess &access : accesses)
      if (access.writes())
        written.insert(access.address().root);
    for (const MemoryAccess &access : accesses)
      if (written.contains(access.address().root))
        values.insert(access.instruction);
    for (std::size_t next = 0; next < values.size(); ++next) {
      values.insert(values[next]->user_begin(), values[next]->user_end());
      if (auto *branch = dyn_cast<BranchInst>(values[next]))
        addBlocksUnder(branch->getParent());
    }
  }

  bool affects(const MemoryAccess &access) const {
    return values.contains(access.pointer->get()) ||
           blocks.contains(access.instruction->getParent());
  }

private:
  void addBlocksUnder(BasicBlock *decider) {
    if (decider == loop.getHeader() && loop.isLoopExiting(decider))
      return;
    const DomTreeNode *join = later[decider]->getIDom();
    SetVector<BasicBlock *> reached(succ_begin(decider), succ_end(decider));
    for (std::size_t next = 0; next < reached.size(); ++next) {
      BasicBlock *block = reached[next];
      for (PHINode &phi : block->phis())
        values.insert(&phi);
      if (block == join->getBlock() || block == loop.getHeader())
        continue;
      blocks.insert(block);
      reached.insert(succ_begin(block), succ_end(block));
    }
  }

  const Loop &loop;
  PostDominatorTree later;
  ValueSet values;
  SmallPtrSet<BasicBlock *, 16> blocks;
};

/// If all iterations write the same elements, a read that finds none written in its own iteration
/// would find none in a thread's first either, unless it comes first and only some make it.
bool mayReadEarlier(ArrayRef<MemoryAccess> accesses, const Variation &variation, const Loop &loop) {
  const SmallPtrSet<BasicBlock *, 1> nextIteration{loop.getHeader()};
  return any_of(accesses, [&](const MemoryAccess &access) {
    if (!loop.contains(access.instruction))
      return true;
    return variation.affects(access) &&
           (access.writes() || any_of(accesses, [&](const MemoryAccess &write) {
              return write.writes() &&
                     isPotentiallyReachable(access.instruction, write.instruction, &nextIteration);
            }));
  });
}

void failIfUnwritten(Instruction *load) {
  Instruction *next = load->getNextNode();
  IRBuilder<> builder(next);
  builder.SetCurrentDebugLocation(load->getDebugLoc());
  unsigned bits = load->getDataLayout().getTypeSizeInBits(load->getType());
  Value *isUnwritten =
      builder.CreateICmpEQ(builder.CreateBitOrPointerCast(load, builder.getIntNTy(bits)),
                           builder.getInt(APInt::getSplat(bits, APInt(8, unwrittenByte))));
  failAt(SplitBlockAndInsertIfThen(isUnwritten, next, /*Unreachable=*/true),
         bundle::Fault::ReadBeforeWrite);
}

} // namespace

void separateThreadCopies(LoopCode &code, Simplifier &simplifier) {
  Function &function = code.function;
  MapVector<AllocaInst *, SmallVector<MemoryAccess>> copies;
  for (const MemoryAccess &access : MemoryAccess::allIn(function))
    if (auto *local = dyn_cast<AllocaInst>(access.address().root);
        local && local->getName().contains(threadCopySuffix))
      copies[local].push_back(access);
  if (copies.empty())
    return;

  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  const Loop &loop = rootLoop(loops);
  auto start = find_if(instructions(function), [&](Instruction &instruction) {
    return isCallOf(&instruction, marker::iteration) &&
           loops.getLoopFor(instruction.getParent()) == &loop;
  });
  if (start == inst_end(function))
    throw Refusal{Reason::TripCount, {}, "it never completes an iteration"};

  Variation variation(function, loop);
  SmallVector<Instruction *> checked, constructing;
  IRBuilder<> builder(&*start);
  for (auto &[local, accesses] : copies) {
    local->setName(local->getName().split('.').first.str());
    builder.CreateLifetimeStart(local);
    if (!mayReadEarlier(accesses, variation, loop))
      continue;
    builder.CreateMemSet(local, builder.getInt8(unwrittenByte),
                         *local->getAllocationSize(local->getDataLayout()), local->getAlign());
    for (const MemoryAccess &access : accesses)
      if (!access.writes())
        checked.push_back(access.instruction);
      else if (!loop.contains(access.instruction))
        constructing.push_back(access.instruction);
  }
  // An iteration that reads what a constructor has left fails too.
  for_each(constructing, std::mem_fn(&Instruction::eraseFromParent));
  for_each(checked, failIfUnwritten);
  if (expandMemoryCalls(function))
    simplifier.normaliseLoops(function);
}

} // namespace tornado
