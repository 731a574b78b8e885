#include "Passes.h"

#include "tornado/Analysis/Accumulation.h"

#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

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

struct Statement {
  LoadInst *load;
  StoreInst *store;
};

/// The first load and store of one place after the marker. The statement may store its result
/// elsewhere first.
std::optional<Statement> findStatement(Instruction *marker) {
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
      for (LoadInst *load : reverse(loads))
        if (load->getType() == store->getValueOperand()->getType() &&
            computesSame(load->getPointerOperand(), store->getPointerOperand()))
          return Statement{load, store};
      ++otherStores;
    }
    blocks.insert(succ_begin(blocks[next]), succ_end(blocks[next]));
  }
  return std::nullopt;
}

std::optional<AtomicRMWInst::BinOp> operationOf(const Statement &statement, Value *&operand) {
  static const DenseMap<unsigned, AtomicRMWInst::BinOp> operations{
      {Instruction::Add, AtomicRMWInst::Add}, {Instruction::Sub, AtomicRMWInst::Sub},
      {Instruction::And, AtomicRMWInst::And}, {Instruction::Or, AtomicRMWInst::Or},
      {Instruction::Xor, AtomicRMWInst::Xor}, {Instruction::FAdd, AtomicRMWInst::FAdd}};
  auto *update = dyn_cast<BinaryOperator>(statement.store->getValueOperand());
  if (!update || !operations.contains(update->getOpcode()) ||
      update->getOperand(0) != statement.load)
    return std::nullopt;
  operand = update->getOperand(1);
  return operations.at(update->getOpcode());
}

/// Retries the computation until no other work-item has come between.
Value *emitSwapLoop(const Statement &statement, ArrayRef<Instruction *> dependents) {
  StoreInst *store = statement.store;
  BasicBlock *before = store->getParent();
  BasicBlock *retry = before->splitBasicBlock(store, "retry"),
             *after = retry->splitBasicBlock(store);
  retry->getTerminator()->eraseFromParent();
  IRBuilder<> builder(retry);
  builder.SetCurrentDebugLocation(store->getDebugLoc());
  Type *type = statement.load->getType(), *bits = builder.getIntNTy(nodeBits(type));
  PHINode *expected = builder.CreatePHI(bits, 2, "expected");
  expected->addIncoming(ConstantInt::get(bits, 0), before);

  ValueToValueMapTy clones;
  Value *old = clones[statement.load] = builder.CreateBitOrPointerCast(expected, type);
  for (Instruction *dependent : dependents)
    if (!dependent->mayHaveSideEffects()) {
      Instruction *clone = builder.Insert(dependent->clone());
      RemapInstruction(clone, clones, RF_IgnoreMissingLocals | RF_NoModuleLevelChanges);
      clones[dependent] = clone;
    }
  Value *wanted = clones.count(store->getValueOperand()) ? &*clones[store->getValueOperand()]
                                                         : store->getValueOperand();
  Value *found = builder.CreateExtractValue(
      builder.CreateAtomicCmpXchg(store->getPointerOperand(), expected,
                                  builder.CreateBitOrPointerCast(wanted, bits), store->getAlign(),
                                  AtomicOrdering::Monotonic, AtomicOrdering::Monotonic),
      0);
  expected->addIncoming(found, retry);
  builder.CreateCondBr(builder.CreateICmpEQ(found, expected), after, retry);
  // The first try only fetches the value, and computing from a made-up one could divide by zero.
  builder.SetInsertPoint(before->getTerminator());
  Value *zero = ConstantInt::get(bits, 0);
  expected->setIncomingValue(
      0, builder.CreateExtractValue(
             builder.CreateAtomicCmpXchg(store->getPointerOperand(), zero, zero, store->getAlign(),
                                         AtomicOrdering::Monotonic, AtomicOrdering::Monotonic),
             0));
  return old;
}

void makeAtomic(const Statement &statement) {
  auto [load, store] = statement;
  // If nobody sees the values in between, it is an accumulation like any other, and faster so.
  if (isa<AllocaInst>(MemoryAccess::of(store)->address().root) ||
      matchAccumulation(
          {load, store->getValueOperand(), [&](const Use &use) { return use.getUser() == store; }}))
    return;
  if (load->getParent() != store->getParent() || !nodeBits(load->getType()) ||
      store->getAlign() < MemoryAccess::of(store)->size())
    throw Refusal{
        Reason::UnsupportedCode, placeOf(store),
        "this 'atomic' statement is not one update, without branches, of an aligned number"};

  SetVector<Instruction *> dependents;
  for (Instruction &between : make_range(load->getIterator(), store->getIterator()))
    if (any_of(between.operands(), [&](Value *v) {
          return v == load || dependents.contains(dyn_cast<Instruction>(v));
        }))
      dependents.insert(&between);
  Value *operand = nullptr, *old = nullptr;
  std::optional<AtomicRMWInst::BinOp> operation = operationOf(statement, operand);
  if (operation && operand != load && !dependents.contains(dyn_cast<Instruction>(operand)))
    old = IRBuilder<>(store).CreateAtomicRMW(*operation, store->getPointerOperand(), operand,
                                             store->getAlign(), AtomicOrdering::Monotonic);
  else
    old = emitSwapLoop(statement, dependents.getArrayRef());
  for (Instruction *dependent : dependents)
    dependent->moveBefore(store);
  load->replaceAllUsesWith(old);
  load->eraseFromParent();
  store->eraseFromParent();
}

} // namespace

void makeAtomics(Function &function) {
  SmallVector<Instruction *> markers;
  for (Instruction &instruction : instructions(function))
    if (isCallOf(&instruction, marker::atomic))
      markers.push_back(&instruction);
  for (Instruction *marker : markers) {
    if (std::optional<Statement> statement = findStatement(marker))
      makeAtomic(*statement);
    marker->eraseFromParent();
  }
}

} // namespace tornado
