#include "Passes.h"

#include "tornado/Analysis/Accumulation.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace tornado {
namespace {

/// `x = x + 1` computes its address twice, and nothing has merged the two yet.
bool computesSame(Value *first, Value *second, unsigned depth = 0) {
  auto *a = dyn_cast<Instruction>(first), *b = dyn_cast<Instruction>(second);
  if (first == second || !a || !b || depth > 16)
    return first == second;
  return a->isSameOperationAs(b) && !isa<PHINode, AllocaInst>(a) && !a->mayWriteToMemory() &&
         all_of(zip(a->operands(), b->operands()), [&](auto operands) {
           return computesSame(std::get<0>(operands), std::get<1>(operands), depth + 1);
         });
}

struct ReadModifyWrite {
  LoadInst *load;
  StoreInst *store;
};

bool loadsFrom(LoadInst *load, StoreInst *store) {
  return load->getType() == store->getValueOperand()->getType() &&
         computesSame(load->getPointerOperand(), store->getPointerOperand());
}

/// In `{ old = x; x += 1; now = x; }`, all three mentions of `x` belong to the one update.
ReadModifyWrite shareValues(ReadModifyWrite update, ArrayRef<LoadInst *> earlier,
                            const DominatorTree &dominators) {
  SmallVector<std::pair<LoadInst *, Value *>> shared;
  for (LoadInst *load : earlier)
    if (load != update.load && loadsFrom(load, update.store) &&
        dominators.dominates(update.load, load))
      shared.emplace_back(load, update.load);
  for (Instruction *later = update.store->getNextNode(); later && !isa<CallInst>(later);
       later = later->getNextNode()) {
    if (auto *load = dyn_cast<LoadInst>(later); load && loadsFrom(load, update.store))
      shared.emplace_back(load, nullptr);
    if (auto *store = dyn_cast<StoreInst>(later); store && loadsFrom(update.load, store))
      break;
  }
  for (auto [load, value] : shared) {
    load->replaceAllUsesWith(value ? value : update.store->getValueOperand());
    load->eraseFromParent();
  }
  return update;
}

/// `any[b] = any[b] || c` uses its old value only as a truth value.
bool isTestedForTruth(LoadInst *load) {
  return any_of(load->users(), [](User *user) {
    auto *test = dyn_cast<ICmpInst>(user);
    return user->getType()->isIntegerTy(1) &&
           (isa<TruncInst>(user) ||
            (test && test->isEquality() && isa<Constant>(test->getOperand(1)) &&
             cast<Constant>(test->getOperand(1))->isNullValue()));
  });
}

/// Whether what lies between the load and the store can be run again.
bool writesNothingElse(const ReadModifyWrite &update) {
  SetVector<Instruction *> between;
  between.insert(update.store);
  for (std::size_t next = 0; next < between.size(); ++next) {
    Instruction *current = between[next];
    if (next > 0 && MemoryAccess::of(current) && current->mayWriteToMemory())
      return false;
    if (current != update.load && current->getPrevNode())
      between.insert(current->getPrevNode());
    else if (current != update.load)
      for (BasicBlock *from : predecessors(current->getParent()))
        between.insert(from->getTerminator());
  }
  return true;
}

/// The first load and store of one place after the marker. The statement may store its result
/// elsewhere first.
std::optional<ReadModifyWrite> findStatement(Instruction *marker, const DominatorTree &dominators) {
  SetVector<BasicBlock *> blocks;
  blocks.insert(marker->getParent());
  SmallVector<LoadInst *> loads;
  unsigned otherStores = 0;
  for (std::size_t next = 0; next < blocks.size(); ++next) {
    for (Instruction &instruction :
         make_range(next ? blocks[next]->begin() : std::next(marker->getIterator()),
                    blocks[next]->end())) {
      if (isCallOf(&instruction, marker::atomic) || isCallOf(&instruction, marker::iteration) ||
          otherStores > 1)
        return std::nullopt;
      if (auto *load = dyn_cast<LoadInst>(&instruction))
        loads.push_back(load);
      auto *store = dyn_cast<StoreInst>(&instruction);
      if (!store)
        continue;

      for (LoadInst *load : loads)
        if (loadsFrom(load, store) && dominators.dominates(load, store))
          return shareValues({load, store}, loads, dominators);
      ++otherStores;
    }
    blocks.insert(succ_begin(blocks[next]), succ_end(blocks[next]));
  }
  return std::nullopt;
}

/// The atomic instruction that computes `updated` from `old`, and its operand.
std::optional<std::pair<AtomicRMWInst::BinOp, Value *>> instructionFor(Value *updated, Value *old) {
  static const DenseMap<unsigned, AtomicRMWInst::BinOp> operations{
      {Instruction::Add, AtomicRMWInst::Add}, {Instruction::Sub, AtomicRMWInst::Sub},
      {Instruction::And, AtomicRMWInst::And}, {Instruction::Or, AtomicRMWInst::Or},
      {Instruction::Xor, AtomicRMWInst::Xor}, {Instruction::FAdd, AtomicRMWInst::FAdd}},
      extremes{{SPF_SMIN, AtomicRMWInst::Min},
               {SPF_SMAX, AtomicRMWInst::Max},
               {SPF_UMIN, AtomicRMWInst::UMin},
               {SPF_UMAX, AtomicRMWInst::UMax}};
  auto *operation = dyn_cast<BinaryOperator>(updated);
  if (operation && operations.contains(operation->getOpcode()) && operation->getOperand(0) == old)
    return {{operations.at(operation->getOpcode()), operation->getOperand(1)}};
  Value *left = nullptr, *right = nullptr;
  SelectPatternFlavor choice = matchSelectPattern(updated, left, right).Flavor;
  if (extremes.contains(choice) && old->getType()->isIntegerTy() && (left == old || right == old))
    return {{extremes.at(choice), left == old ? right : left}};
  return std::nullopt;
}

/// Uses an atomic instruction, if the update is one operation.
bool useInstruction(const ReadModifyWrite &update) {
  auto [load, store] = update;
  auto instruction = instructionFor(store->getValueOperand(), load);
  if (!instruction || load->getParent() != store->getParent())
    return false;
  auto [operation, operand] = *instruction;
  ValueSet dependents;
  dependents.insert(load);
  for (Instruction &between : make_range(load->getIterator(), store->getIterator()))
    if (any_of(between.operands(), [&](Value *operand) { return dependents.contains(operand); }))
      dependents.insert(&between);
  if (dependents.contains(operand))
    return false;
  Value *old = IRBuilder<>(store).CreateAtomicRMW(operation, store->getPointerOperand(), operand,
                                                  store->getAlign(), AtomicOrdering::Monotonic);
  for (Value *dependent : dependents)
    cast<Instruction>(dependent)->moveBefore(store);
  load->replaceAllUsesWith(old);
  load->eraseFromParent();
  store->eraseFromParent();
  return true;
}

/// Goes back to the load until no other work-item has come between it and the store.
void retryUntilAlone(const ReadModifyWrite &update) {
  auto [load, store] = update;
  if (!nodeBits(load->getType()) || store->getAlign() < MemoryAccess::of(store)->size())
    throw Refusal{Reason::UnsupportedCode, placeOf(store),
                  "this update is not of an aligned number, so it cannot be atomic"};
  IRBuilder<> builder(load);
  Type *bits = builder.getIntNTy(nodeBits(load->getType()));
  auto swap = [&, pointer = load->getPointerOperand(),
               alignment = store->getAlign()](Value *expected, Value *wanted) {
    return builder.CreateExtractValue(
        builder.CreateAtomicCmpXchg(pointer, expected, wanted, alignment, AtomicOrdering::Monotonic,
                                    AtomicOrdering::Monotonic),
        0);
  };
  Value *zero = ConstantInt::get(bits, 0), *first = swap(zero, zero);
  BasicBlock *before = load->getParent(), *retry = before->splitBasicBlock(load, "retry");
  builder.SetInsertPoint(load);
  PHINode *expected = builder.CreatePHI(bits, 2, "expected");
  load->replaceAllUsesWith(builder.CreateBitOrPointerCast(expected, load->getType()));

  BasicBlock *last = store->getParent(), *after = last->splitBasicBlock(store);
  last->getTerminator()->eraseFromParent();
  builder.SetInsertPoint(last);
  Value *found = swap(expected, builder.CreateBitOrPointerCast(store->getValueOperand(), bits));
  builder.CreateCondBr(builder.CreateICmpEQ(found, expected), after, retry);
  expected->addIncoming(first, before);
  expected->addIncoming(found, last);
  load->eraseFromParent();
  store->eraseFromParent();
}

Update asUpdate(const ReadModifyWrite &update) {
  return {update.load, update.store->getValueOperand(),
          [store = update.store](const Use &use) { return use.getUser() == store; }};
}

std::vector<ReadModifyWrite> findUpdates(Function &function) {
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  std::vector<ReadModifyWrite> updates;
  std::map<Value *, std::vector<LoadInst *>> loads;
  for (BasicBlock *block : ReversePostOrderTraversal(&function))
    for (Instruction &instruction : *block) {
      Value *pointer = getLoadStorePointerOperand(&instruction);
      if (!pointer || isDeviceRoot(decompose(pointer, function.getDataLayout()).root))
        continue;
      if (auto *load = dyn_cast<LoadInst>(&instruction))
        loads[pointer].push_back(load);
      else if (std::vector<LoadInst *> earlier = std::exchange(loads[pointer], {});
               earlier.size() == 1 && earlier[0]->getType() == getLoadStoreType(&instruction) &&
               dominators.dominates(earlier[0], &instruction) &&
               loops.getLoopFor(earlier[0]->getParent()) == loops.getLoopFor(block))
        updates.push_back({earlier[0], cast<StoreInst>(&instruction)});
    }
  return updates;
}

} // namespace

void makeSharedUpdatesAtomic(LoopCode &code, Simplifier &simplifier) {
  std::vector<ReadModifyWrite> updates = findUpdates(code.function);
  if (updates.empty())
    return;
  auto isDeclared = [&](const ReadModifyWrite &update) {
    Value *root = MemoryAccess::of(update.store)->address().root;
    return isPseudo(root, Pseudo::Uniform) && any_of(code.sections, [&](const Section &section) {
             return section.kind == SectionKind::NamedReduction &&
                    section.base == constantArgument(root);
           });
  };
  auto [evolution, dominators, loops] = simplifier.analyseLoops(code.function);
  erase_if(updates, [&, &evolution = evolution](const ReadModifyWrite &update) {
    const auto *walk =
        dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(update.load->getPointerOperand()));
    while (walk && !walk->getLoop()->isOutermost())
      walk = dyn_cast<SCEVAddRecExpr>(walk->getStart());
    bool followsCounter = walk != nullptr;
    return !isDeclared(update) && (followsCounter || !isTestedForTruth(update.load));
  });

  bool changed = false;
  for (const ReadModifyWrite &update : updates) {
    if (!isDeclared(update))
      speculateBranchesOn(code, update.load);
    if (!matchAccumulation(asUpdate(update)) && writesNothingElse(update) &&
        (isDeclared(update) || matchLogical(asUpdate(update))))
      retryUntilAlone(update);
    changed = true;
  }
  if (changed)
    simplifier.normaliseLoops(code.function);
}

void makeAtomics(Function &function, bool sparesAccumulations) {
  SmallVector<Instruction *> markers;
  for (Instruction &instruction : instructions(function))
    if (isCallOf(&instruction, marker::atomic))
      markers.push_back(&instruction);
  for (Instruction *marker : markers) {
    std::optional<ReadModifyWrite> update = findStatement(marker, DominatorTree(function));
    // If nobody sees the values in between, it is an accumulation like any other, and faster so.
    if (update && !isa<AllocaInst>(MemoryAccess::of(update->store)->address().root) &&
        !(sparesAccumulations && matchAccumulation(asUpdate(*update))) && !useInstruction(*update))
      retryUntilAlone(*update);
    marker->eraseFromParent();
  }
}

} // namespace tornado
