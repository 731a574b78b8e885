// The atomic operations of C, C++ and the compilers, and volatile variables. A device gives each
// operation no order among other accesses, and lets no work-item wait for another.
#include "Passes.h"

#include "tornado/Analysis/Accumulation.h"
#include "tornado/Analysis/Pseudo.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

using namespace llvm;

namespace tornado {
namespace {

bool isOfLocal(const MemoryAccess &access) {
  SmallVector<const Value *> objects;
  getUnderlyingObjects(access.pointer->get(), objects, nullptr, /*MaxLookup=*/0);
  return all_of(objects, IsaPred<AllocaInst>);
}

bool mayBeInGroupsMemory(const MemoryAccess &access) {
  SmallVector<const Value *> objects;
  getUnderlyingObjects(access.pointer->get(), objects, nullptr, /*MaxLookup=*/0);
  return any_of(objects, [](const Value *object) {
    return !isa<Argument, LoadInst, GlobalVariable>(object);
  });
}

void clearVolatile(Instruction &access) {
  if (auto *load = dyn_cast<LoadInst>(&access))
    load->setVolatile(false);
  else if (auto *store = dyn_cast<StoreInst>(&access))
    store->setVolatile(false);
  else if (auto *update = dyn_cast<AtomicRMWInst>(&access))
    update->setVolatile(false);
  else
    cast<AtomicCmpXchgInst>(access).setVolatile(false);
}

void makePlain(Instruction &access) {
  if (auto *load = dyn_cast<LoadInst>(&access))
    load->setAtomic(AtomicOrdering::NotAtomic);
  else if (auto *store = dyn_cast<StoreInst>(&access))
    store->setAtomic(AtomicOrdering::NotAtomic);
  else if (auto *update = dyn_cast<AtomicRMWInst>(&access))
    lowerAtomicRMWInst(update);
  else
    lowerAtomicCmpXchgInst(cast<AtomicCmpXchgInst>(&access));
}

bool isStrongerThanRelaxed(Instruction &access) {
  if (auto *swap = dyn_cast<AtomicCmpXchgInst>(&access))
    return isStrongerThanMonotonic(swap->getMergedOrdering());
  if (auto *store = dyn_cast<StoreInst>(&access))
    return isStrongerThanMonotonic(store->getOrdering());
  auto *load = dyn_cast<LoadInst>(&access);
  return isStrongerThanMonotonic(load ? load->getOrdering()
                                      : cast<AtomicRMWInst>(access).getOrdering());
}

ValueSet dependentsOf(Instruction &instruction) {
  ValueSet dependents;
  dependents.insert(&instruction);
  for (std::size_t next = 0; next < dependents.size(); ++next) {
    dependents.insert(dependents[next]->user_begin(), dependents[next]->user_end());
    if (auto *branch = dyn_cast<BranchInst>(dependents[next]))
      for (BasicBlock *successor : successors(branch))
        for (PHINode &phi : successor->phis())
          dependents.insert(&phi);
  }
  return dependents;
}

bool isSameInAllSteps(Value *value, const Loop &loop) {
  auto *instruction = dyn_cast<Instruction>(value);
  return loop.isLoopInvariant(value) || (!isa<PHINode>(value) && !instruction->isAtomic() &&
                                         all_of(instruction->operand_values(), [&](Value *operand) {
                                           return isSameInAllSteps(operand, loop);
                                         }));
}

/// A loop that swaps in a value for the one that it last saw ends once it is left alone. Any other
/// that watches one place waits for somebody else.
void refuseWaiting(const MemoryAccess &access, const LoopInfo &loops) {
  const Loop *loop = loops.getLoopFor(access.instruction->getParent());
  if (!loop || loop->isOutermost() || !isSameInAllSteps(access.pointer->get(), *loop))
    return;
  ValueSet dependents = dependentsOf(*access.instruction);
  SmallVector<BasicBlock *> exiting;
  loop->getExitingBlocks(exiting);
  bool retries = any_of(loop->blocks(), [&](BasicBlock *block) {
    return any_of(*block, [&](Instruction &instruction) {
      auto *swap = dyn_cast<AtomicCmpXchgInst>(&instruction);
      return swap && !isSameInAllSteps(swap->getCompareOperand(), *loop);
    });
  });
  if (!retries && all_of(exiting, [&](BasicBlock *block) {
        return dependents.contains(block->getTerminator());
      }))
    throw Refusal{Reason::Synchronisation, placeOf(access.instruction),
                  "it waits here for another thread"}
        .curedBy("split it into two loops where it waits");
}

/// Puts it as the statement after an `atomic` pragma, which may turn out to be an accumulation.
void writeAsUpdate(const MemoryAccess &access) {
  IRBuilder<> builder(access.instruction);
  builder.CreateCall(
      access.instruction->getModule()->getOrInsertFunction(marker::atomic, builder.getVoidTy()));
  Value *old = builder.CreateAlignedLoad(access.type, access.pointer->get(), access.alignment);
  auto *update = dyn_cast<AtomicRMWInst>(access.instruction);
  builder.CreateAlignedStore(
      update ? buildAtomicRMWValue(update->getOperation(), builder, old, update->getValOperand())
             : access.instruction->getOperand(0),
      access.pointer->get(), access.alignment);
  if (update)
    update->replaceAllUsesWith(old);
  access.instruction->eraseFromParent();
}

/// A plain load could be answered from a cache for ever.
void readBySwap(const MemoryAccess &load) {
  IRBuilder<> builder(load.instruction);
  Value *zero = builder.getIntN(load.size() * 8, 0);
  Value *swap = builder.CreateAtomicCmpXchg(load.pointer->get(), zero, zero, load.alignment,
                                            AtomicOrdering::Monotonic, AtomicOrdering::Monotonic);
  load.instruction->replaceAllUsesWith(
      builder.CreateBitOrPointerCast(builder.CreateExtractValue(swap, 0), load.type));
  load.instruction->eraseFromParent();
}

} // namespace

void simplifyLocalSynchronisation(LoopCode &code, Simplifier &simplifier) {
  bool changed = false;
  for (const MemoryAccess &access : MemoryAccess::allIn(code.function)) {
    Instruction &instruction = *access.instruction;
    if (!instruction.isAtomic() && !(instruction.isVolatile() && isOfLocal(access)))
      continue;
    code.roundsEachStep |= !instruction.isAtomic() && access.type->isFloatingPointTy();
    clearVolatile(instruction);
    if (isOfLocal(access))
      makePlain(instruction);
    changed = true;
  }
  for (Instruction &instruction : instructions(code.function))
    if (code.roundsEachStep && isa<FPMathOperator>(instruction))
      instruction.copyFastMathFlags(FastMathFlags());
  if (changed)
    simplifier.tidy(code.function);
}

void fenceAcrossGroups(Function &function) {
  auto fenceBefore = [](Instruction *next) {
    IRBuilder<> builder(next);
    createPseudo(builder, Pseudo::DeviceFence, builder.getVoidTy(), {});
  };
  for (Instruction &instruction : instructions(function))
    if (isa<FenceInst>(instruction))
      fenceBefore(&instruction);
  LoopInfo loops((DominatorTree(function)));
  for (const MemoryAccess &access : MemoryAccess::allIn(function)) {
    Instruction &instruction = *access.instruction;
    // A group's volatile memory serves threads that count on running in lockstep.
    bool isVolatile = instruction.isVolatile() && !mayBeInGroupsMemory(access);
    if (!isVolatile && !(instruction.isAtomic() && isStrongerThanRelaxed(instruction)))
      continue;
    if (isVolatile && !access.writes())
      refuseWaiting(access, loops);
    if (isVolatile)
      clearVolatile(instruction);
    fenceBefore(&instruction);
    fenceBefore(instruction.getNextNode());
  }
}

bool takeAtomicOperations(LoopCode &code) {
  for (Instruction &instruction : make_early_inc_range(instructions(code.function)))
    if (isa<FenceInst>(instruction)) {
      code.ordersAccesses = true;
      instruction.eraseFromParent();
    }
  std::vector<MemoryAccess> accesses = MemoryAccess::allIn(code.function);
  erase_if(accesses, [](const MemoryAccess &access) { return !access.instruction->isAtomic(); });
  if (accesses.empty())
    return false;

  LoopInfo loops((DominatorTree(code.function)));
  bool isObserved = false;
  for (const MemoryAccess &access : accesses) {
    if (!nodeBits(access.type) || access.alignment < access.size())
      throw Refusal{Reason::Synchronisation, placeOf(access.instruction),
                    "this atomic object is no aligned number of up to 64 bits"}
          .curedBy("make the atomic object an aligned number");
    if (access.instruction->use_empty())
      continue;
    refuseWaiting(access, loops);
    code.ordersAccesses |= isStrongerThanRelaxed(*access.instruction);
    isObserved = true;
  }
  code.kernel.hasAtomicObjects = any_of(accesses, std::mem_fn(&MemoryAccess::writes));
  for (const MemoryAccess &access : accesses) {
    bool setsFlag = isa<StoreInst>(access.instruction) && !isObserved &&
                    isa<Constant>(access.instruction->getOperand(0));
    if (!code.kernel.hasAtomicObjects || setsFlag)
      makePlain(*access.instruction);
    else if (!access.writes())
      readBySwap(access);
    else if (!isa<AtomicCmpXchgInst>(access.instruction))
      writeAsUpdate(access);
  }
  return isObserved || any_of(instructions(code.function), IsaPred<AtomicCmpXchgInst>);
}

bool mayPassDataOn(const LoopCode &code) {
  using Kind = bundle::Access::Kind;
  const std::vector<bundle::Access> &accesses = code.kernel.accesses;
  return code.ordersAccesses && any_of(accesses, [&](const bundle::Access &write) {
           return write.writes() && write.kind != Kind::Atomic &&
                  any_of(accesses, [&](const bundle::Access &read) {
                    return read.array == write.array && read.reads() && read.kind != Kind::Reread;
                  });
         });
}

} // namespace tornado
