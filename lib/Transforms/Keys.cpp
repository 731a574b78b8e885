// Brings searches for a best element into the form `if (v < best) { best = v; at = i; }`.
#include "Passes.h"

#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace tornado {
namespace {

constexpr unsigned deepestKey = 24;

/// Matches an expression of the kept index with the same one of the new index.
class KeyMatcher {
public:
  KeyMatcher(LoopCode &code, PHINode &kept, Value *fresh) : code(code), kept(kept), fresh(fresh) {}

  bool matches(Value *old, Value *candidate, unsigned depth = 0) const {
    if (old == &kept || old == candidate)
      return old == &kept ? candidate == fresh : code.uniformNode(old) || isa<Constant>(old);
    auto *a = dyn_cast<Instruction>(old), *b = dyn_cast<Instruction>(candidate);
    if (!a || !b || depth > deepestKey || isa<PHINode, AllocaInst>(a) || a->mayWriteToMemory())
      return false;
    // A counter that is known not to be negative is widened without its sign.
    bool isSameWidening =
        isa<SExtInst>(a) && isa<ZExtInst>(b) && b->hasNonNeg() && a->getType() == b->getType();
    return (isSameWidening || a->isSameOperationAs(b, Instruction::CompareIgnoringAlignment)) &&
           all_of(zip(a->operands(), b->operands()), [&](auto pair) {
             return matches(std::get<0>(pair), std::get<1>(pair), depth + 1);
           });
  }

  /// Computes the expression of the first index before the loop. The host does its loads.
  Value *initialValue(Value *old, BasicBlock *preheader) const {
    auto *instruction = dyn_cast<Instruction>(old);
    if (old == &kept || !instruction || instruction->getParent()->isEntryBlock())
      return old == &kept ? kept.getIncomingValueForBlock(preheader) : old;
    Instruction *copy = instruction->clone();
    for (Use &operand : copy->operands())
      if (Value *value = initialValue(operand, preheader))
        operand.set(value);
      else
        return copy->deleteValue(), nullptr;
    copy->insertBefore(preheader->getTerminator());
    if (!isa<LoadInst>(copy))
      return copy;
    std::optional<Index> address = code.uniformNode(copy->getOperand(0));
    unsigned bits = nodeBits(copy->getType());
    copy->eraseFromParent();
    return address && bits && bits % 8 == 0 && !old->getType()->isPointerTy()
               ? code.uniformValue(code.nodes.unary(Op::Load, bits, *address), old->getType())
               : nullptr;
  }

private:
  LoopCode &code;
  PHINode &kept;
  Value *fresh;
};

PHINode *deriveKey(LoopCode &code, Loop &loop, PHINode &kept) {
  auto *choice = dyn_cast<SelectInst>(kept.getIncomingValueForBlock(loop.getLoopLatch()));
  auto *test = choice ? dyn_cast<CmpInst>(choice->getCondition()) : nullptr;
  if (!test || !is_contained(choice->operands(), &kept) || is_contained(test->operands(), &kept))
    return nullptr;
  bool takesIfTrue = choice->getFalseValue() == &kept;
  KeyMatcher matcher(code, kept, choice->getOperand(takesIfTrue ? 1 : 2));
  for (unsigned side : {0, 1}) {
    Value *old = test->getOperand(side), *candidate = test->getOperand(1 - side);
    Value *initial = old != candidate && matcher.matches(old, candidate)
                         ? matcher.initialValue(old, loop.getLoopPreheader())
                         : nullptr;
    if (!initial)
      continue;
    PHINode *key = PHINode::Create(old->getType(), 2, "key", loop.getHeader()->begin());
    key->addIncoming(initial, loop.getLoopPreheader());
    key->addIncoming(IRBuilder<>(choice).CreateSelect(test, takesIfTrue ? candidate : key,
                                                      takesIfTrue ? key : candidate),
                     loop.getLoopLatch());
    old->replaceUsesWithIf(key, [&](Use &use) { return use.getUser() == test; });
    RecursivelyDeleteTriviallyDeadInstructions(old);
    return key;
  }
  return nullptr;
}

/// Branches that have become selections each computed the address for themselves.
bool isSameAddress(Value *first, Value *second) {
  auto *a = dyn_cast<Instruction>(first), *b = dyn_cast<Instruction>(second);
  return first == second ||
         (isa_and_present<GetElementPtrInst, CastInst>(a) && b && a->isSameOperationAs(b) &&
          all_of(zip(a->operands(), b->operands()),
                 [](auto pair) { return isSameAddress(std::get<0>(pair), std::get<1>(pair)); }));
}

} // namespace

void mergeRepeatedLoads(Function &function) {
  for (BasicBlock &block : function) {
    SmallVector<LoadInst *> compared;
    for (Instruction &instruction : make_early_inc_range(block)) {
      if (instruction.mayWriteToMemory())
        compared.clear();
      auto *load = dyn_cast<LoadInst>(&instruction);
      if (load && any_of(load->users(), IsaPred<CmpInst>))
        compared.push_back(load);
      auto *source =
          isa<BitCastInst>(instruction) ? dyn_cast<LoadInst>(instruction.getOperand(0)) : load;
      if (!source || source->getParent() != &block)
        continue;
      auto *earlier = find_if(compared, [&](LoadInst *other) {
        return isSameAddress(other->getPointerOperand(), source->getPointerOperand());
      });
      if (earlier != compared.end() && (*earlier)->comesBefore(source) &&
          (*earlier)->getType() == instruction.getType())
        instruction.replaceAllUsesWith(*earlier);
    }
  }
}

SmallPtrSet<PHINode *, 2> deriveKeys(LoopCode &code, Loop &loop) {
  // The key of an earlier index must still be what it was.
  if (any_of(MemoryAccess::allIn(code.function),
             [](const MemoryAccess &access) { return access.writes(); }))
    return {};
  SmallPtrSet<PHINode *, 2> keys;
  for (PHINode *phi : to_vector(make_pointer_range(loop.getHeader()->phis())))
    if (PHINode *key = deriveKey(code, loop, *phi))
      keys.insert(key);
  return keys;
}

} // namespace tornado
