#include "LoopCopy.h"

#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

using namespace llvm;

namespace tornado {

LoopCopy::LoopCopy(const LoopCode &code)
    : code(code), dominators(code.function), loops(dominators),
      function(CloneFunction(&code.function, copies)) {
  for (Instruction &instruction : make_early_inc_range(instructions(function)))
    if (isCallOf(&instruction, marker::iteration))
      instruction.eraseFromParent();
}

LoopCopy::~LoopCopy() {
  if (function)
    function->eraseFromParent();
}

Function *LoopCopy::release() { return std::exchange(function, nullptr); }

void LoopCopy::open(const Loop &loop, unsigned level) {
  BasicBlock *header = of(loop.getHeader()), *preheader = of(loop.getLoopPreheader()),
             *latch = of(loop.getLoopLatch());
  bool isRagged =
      !code.nodes.traits(code.kernel.regions[code.loops.lookup(loop.getHeader()).region].node)
           .isUniform();
  auto *test = cast<BranchInst>(header->getTerminator());
  BasicBlock *exit = test->getSuccessor(1);
  for (PHINode &closed : exit->phis()) {
    Value *value = closed.getIncomingValue(0);
    auto *carried = dyn_cast<PHINode>(value);
    closed.addIncoming(carried && carried->getParent() == header
                           ? carried->getIncomingValueForBlock(latch)
                           : value,
                       latch);
  }
  latch->getTerminator()->replaceSuccessorWith(header, exit);

  IRBuilder<> builder(preheader->getTerminator());
  for (PHINode &phi : make_early_inc_range(header->phis())) {
    Value *value = phi.getIncomingValueForBlock(preheader);
    if (tagOf(&phi, Tag::Counter))
      value = createPseudo(builder, Pseudo::Counter, phi.getType(), builder.getInt32(level));
    phi.replaceAllUsesWith(value);
    phi.eraseFromParent();
  }
  // The grid is as long as the longest run of the loop.
  if (!isRagged)
    test->setCondition(builder.getTrue());
}

void LoopCopy::openNest(unsigned depth) {
  for (unsigned level = 0; level < depth; ++level)
    open(*loops.getLoopFor(code.nest[level]), level);
}

bool LoopCopy::promote(Index array) {
  std::vector<Instruction *> accesses = accessesOfWrittenArrays(code.kernel, *function)[array];
  Type *type = getLoadStoreType(accesses[0]);
  IRBuilder<> builder(&*function->getEntryBlock().getFirstInsertionPt());
  DenseMap<Value *, Value *> known;
  Value *address =
      recompute(getLoadStorePointerOperand(accesses[0]), builder, known, /*mayLoad=*/false);
  if (!address ||
      any_of(accesses, [&](Instruction *access) { return getLoadStoreType(access) != type; }))
    return false;

  AllocaInst *slot = builder.CreateAlloca(type, nullptr, code.kernel.arrays[array].name);
  if (auto load = find_if(accesses, IsaPred<LoadInst>); load != accesses.end()) {
    Instruction *first = builder.Insert((*load)->clone());
    first->setOperand(0, address);
    builder.CreateStore(first, slot);
  }
  for (BasicBlock &block : *function)
    if (isa<ReturnInst>(block.getTerminator())) {
      builder.SetInsertPoint(block.getTerminator());
      Instruction *last = (*find_if(accesses, IsaPred<StoreInst>))->clone();
      last->setOperand(0, builder.CreateLoad(type, slot));
      last->setOperand(1, address);
      builder.Insert(last);
    }
  for (Instruction *access : accesses)
    access->setOperand(isa<StoreInst>(access), slot);
  DominatorTree tree(*function);
  PromoteMemToReg(slot, tree);
  return true;
}

Value *recompute(Value *value, IRBuilder<> &builder, DenseMap<Value *, Value *> &known,
                 bool mayLoad) {
  if (Value *found = known.lookup(value))
    return found;
  auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction)
    return value;
  if (isa<PHINode>(value) || instruction->mayHaveSideEffects() ||
      (!mayLoad && (isa<LoadInst>(value) || instruction->isIntDivRem())))
    return nullptr;
  SmallVector<Value *> operands;
  for (Value *operand : instruction->operands())
    if (!operands.emplace_back(recompute(operand, builder, known, mayLoad)))
      return nullptr;
  Instruction *copy = instruction->clone();
  for (auto [use, operand] : zip(copy->operands(), operands))
    use.set(operand);
  copy->insertInto(builder.GetInsertBlock(), builder.GetInsertPoint());
  copy->setName(instruction->getName());
  return known[value] = copy;
}

std::map<Index, std::vector<Instruction *>> accessesOfWrittenArrays(const bundle::Kernel &kernel,
                                                                    Function &function) {
  std::map<Index, std::vector<Instruction *>> accesses;
  for (Instruction &instruction : instructions(function))
    if (std::optional<Index> tag = tagOf(&instruction, Tag::Access))
      accesses[kernel.accesses[*tag].array].push_back(&instruction);
  std::erase_if(accesses,
                [](const auto &entry) { return none_of(entry.second, IsaPred<StoreInst>); });
  return accesses;
}

bool isPlainLoop(const LoopCode &code, RowAccess allowed) {
  auto isPlain = [&](const bundle::Access &access) {
    const bundle::Array &array = code.kernel.arrays[access.array];
    return array.storage == bundle::Storage::Shared ||
           (array.storage == bundle::Storage::Rows && !array.isLinked &&
            allowed >= (access.writes() ? RowAccess::Writing : RowAccess::Reading));
  };
  return !code.kernel.mayFail && !code.checksScratchScalars && code.namedInitials.empty() &&
         all_of(code.kernel.accesses, isPlain) &&
         none_of(instructions(code.function),
                 [](Instruction &i) { return isa<AllocaInst>(i) || i.isAtomic(); });
}

} // namespace tornado
