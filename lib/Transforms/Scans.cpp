#include "Scans.h"

#include "LoopCopy.h"
#include "tornado/Analysis/Analyses.h"
#include "tornado/Support/Text.h"

#include <llvm/Analysis/CFG.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace tornado {
namespace {

[[noreturn]] void refuseScan(const StateField &field, const Instruction *place, const char *why) {
  throw Refusal{Reason::Dependence, placeOf(place),
                "what an iteration adds to " + quote(field.name) + " depends on " + why};
}

/// Also lists the loads that may find what their iteration has stored.
void removeOtherWork(const LoopCode &code, LoopCopy &copy, SmallVectorImpl<WeakVH> &lateLoads) {
  std::vector<MemoryAccess> accesses = MemoryAccess::allIn(*copy.function);
  const SmallPtrSet<BasicBlock *, 1> nextIteration{copy.of(code.nest[0])};
  for (const MemoryAccess &load : accesses)
    if (!isa<StoreInst>(load.instruction) && any_of(accesses, [&](const MemoryAccess &store) {
          return store.writes() && store.address().root == load.address().root &&
                 isPotentiallyReachable(store.instruction, load.instruction, &nextIteration);
        }))
      lateLoads.emplace_back(load.instruction);
  for (Instruction &instruction : make_early_inc_range(instructions(*copy.function)))
    if (isa<StoreInst>(instruction) || (instruction.isAtomic() && instruction.use_empty()) ||
        instruction.isLifetimeStartOrEnd() || isPseudo(&instruction, Pseudo::FailIf) ||
        (isPseudo(&instruction, Pseudo::SetState) &&
         !code.state[constantArgument(&instruction)].isScanned))
      instruction.eraseFromParent();
}

/// The second pass meets the same failures, and its running values are the right ones to test.
void passFailuresOnRunningValues(Function &function) {
  ValueSet running;
  for (Instruction &instruction : instructions(function))
    if (isPseudo(&instruction, Pseudo::GetState))
      running.insert(&instruction);
  for (std::size_t next = 0; next < running.size(); ++next)
    running.insert(running[next]->user_begin(), running[next]->user_end());
  for (BasicBlock &block : function)
    if (auto *branch = dyn_cast<BranchInst>(block.getTerminator());
        branch && running.contains(branch) && any_of(successors(&block), isDeadEnd)) {
      branch->setCondition(
          ConstantInt::getBool(function.getContext(), isDeadEnd(branch->getSuccessor(1))));
      ConstantFoldTerminator(&block);
    }
  removeUnreachableBlocks(function);
}

} // namespace

std::optional<Accumulation> matchScan(PHINode &phi, const Loop &loop) {
  Value *after = phi.getIncomingValueForBlock(loop.getLoopLatch());
  ValueSet sources;
  sources.insert(after);
  for (std::size_t next = 0; next < sources.size(); ++next)
    if (auto *source = dyn_cast<Instruction>(sources[next]);
        source && source != &phi && loop.contains(source))
      sources.insert(source->op_begin(), source->op_end());
  std::optional<Accumulation> found = matchAccumulation(
      {&phi, after,
       [&](const Use &use) { return use.getUser() == &phi || !sources.contains(use.getUser()); },
       /*isWatched=*/true});
  // A product of reals may leave the range in one order and not in another.
  if (!found || !sources.contains(&phi) || !found->followers.empty() ||
      (found->op == bundle::Operator::Mul && phi.getType()->isFloatingPointTy()))
    return std::nullopt;
  return found;
}

void prepareScan(LoopCode &code, const Accumulation &scan, const Loop &loop) {
  code.kernel.carried = bundle::Carried::Scan;
  for (Value *member : scan.chain)
    cast<Instruction>(member)->dropPoisonGeneratingFlags();
  Type *type = scan.chain[0]->getType();
  if (!type->isFloatingPointTy())
    return;
  if (scan.op == bundle::Operator::Add && mindsOverflow(code.function)) {
    // A part of the sum can leave the range only if a running value comes close to that.
    IRBuilder<> builder(loop.getLoopLatch()->getTerminator());
    Value *sum = cast<PHINode>(scan.chain[0])->getIncomingValueForBlock(loop.getLoopLatch());
    noteFault(builder,
              builder.CreateFCmpUGE(builder.CreateUnaryIntrinsic(Intrinsic::fabs, sum),
                                    ConstantFP::get(type, type->isFloatTy() ? 0x1p125 : 0x1p1021)),
              bundle::Fault::Order);
    code.kernel.notesFaults = true;
  } else if (Extreme extreme = describeExtreme(scan.improvements); extreme.showsOrder()) {
    for (const Improvement &improvement : scan.improvements) {
      Value *shows = emitOrderTest(improvement, scan.op, extreme);
      IRBuilder<> builder(improvement.taker);
      noteFault(builder, shows, bundle::Fault::Order);
    }
    code.kernel.notesFaults = true;
  }
}

Function *sliceIncrement(LoopCode &code, Simplifier &simplifier) {
  LoopCopy copy(code);
  SmallVector<WeakVH> lateLoads;
  removeOtherWork(code, copy, lateLoads);
  copy.openNest(1);
  passFailuresOnRunningValues(*copy.function);
  simplifier.normaliseLoops(*copy.function);
  simplifier.prune(*copy.function);
  simplifier.normaliseLoops(*copy.function);

  const StateField &first = *find_if(code.state, std::mem_fn(&StateField::isScanned));
  for (Value *load : lateLoads)
    if (load)
      refuseScan(first, cast<Instruction>(load), "what it has stored");
  for (Instruction &start : instructions(*copy.function)) {
    if (start.isAtomic() || isPseudo(&start, Pseudo::StateAddress))
      refuseScan(first, &start, "an earlier iteration");
    if (!isPseudo(&start, Pseudo::GetState))
      continue;
    const StateField &field = code.state[constantArgument(&start)];
    auto end = find_if(instructions(*copy.function), [&](Instruction &instruction) {
      return isPseudo(&instruction, Pseudo::SetState) &&
             constantArgument(&instruction) == constantArgument(&start);
    });
    if (!field.isScanned || !matchAccumulation({&start, end->getOperand(1), [&](const Use &use) {
                                                  return use.getUser() == &*end;
                                                }}))
      refuseScan(field.isScanned ? field : first, cast<Instruction>(start.user_back()),
                 "a value that an earlier iteration has left");
  }
  isolateLoopTests(*copy.function);
  return copy.release();
}

} // namespace tornado
