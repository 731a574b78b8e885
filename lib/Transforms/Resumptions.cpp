// Each place at which a recursion resumes costs a branch on the way back, and parts the work-items
// that run together. Each value that waits there costs a store and a load.
#include "Resumptions.h"

#include "tornado/Analysis/Uses.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace tornado {
namespace {

/// Whether it is quickly computed again from one other value.
bool isStepToAddress(const Instruction &value) {
  return (isa<GetElementPtrInst>(value) ||
          (isa<SExtInst, ZExtInst>(value) && all_of(value.users(), IsaPred<GetElementPtrInst>))) &&
         count_if(value.operand_values(), IsaPred<Instruction>) <= 1;
}

/// Compares two blocks that begin with a call, instruction by instruction.
class Likeness {
public:
  Likeness(BasicBlock &kept, BasicBlock &other) : kept(kept), other(other) {}

  bool holds() {
    if (kept.size() != other.size() || kept.getTerminator()->getNumSuccessors() > 1)
      return false;
    for (auto [own, others] : zip(kept, other)) {
      if (!own.isSameOperationAs(&others))
        return false;
      for (auto [operand, value] : zip(own.operands(), others.operand_values()))
        if (!matches(operand, value))
          return false;
      counterparts[&others] = &own;
    }
    BasicBlock *next = kept.getSingleSuccessor();
    return !next || all_of(next->phis(), [&](PHINode &phi) {
      return matches(phi.getOperandUse(phi.getBasicBlockIndex(&kept)),
                     phi.getIncomingValueForBlock(&other));
    });
  }

  /// Erases the other block.
  void merge() {
    BasicBlock *ownWay = kept.getSinglePredecessor(), *otherWay = other.getSinglePredecessor();
    IRBuilder<> builder(BasicBlock::Create(kept.getContext(), "", kept.getParent(), &kept));
    DenseMap<std::pair<Value *, Value *>, PHINode *> phis;
    for (auto [use, value] : differences) {
      PHINode *&either = phis[{use->get(), value}];
      if (!either) {
        either = builder.CreatePHI(value->getType(), 2, use->get()->getName());
        either->addIncoming(use->get(), ownWay);
        either->addIncoming(value, otherWay);
      }
      use->set(either);
    }
    builder.CreateBr(&kept);
    ownWay->getTerminator()->replaceSuccessorWith(&kept, builder.GetInsertBlock());
    otherWay->getTerminator()->replaceSuccessorWith(&other, builder.GetInsertBlock());
    for (auto [own, others] : zip(kept, other)) {
      own.andIRFlags(&others);
      combineMetadataForCSE(&own, &others, /*DoesKMove=*/true);
    }
    if (BasicBlock *next = other.getSingleSuccessor())
      next->removePredecessor(&other, /*KeepOneInputPHIs=*/true);
    other.dropAllReferences();
    other.eraseFromParent();
  }

private:
  bool matches(Use &use, Value *value) {
    auto *own = dyn_cast<Instruction>(use.get());
    if (counterparts.contains(value) || (own && own->getParent() == &kept))
      return own && counterparts.lookup(value) == own;
    if (use.get() == value)
      return true;
    differences.emplace_back(&use, value);
    // A pointer that may lead into either of two arrays costs more than a branch.
    return (value->getType()->isIntegerTy() || value->getType()->isFloatingPointTy()) &&
           !(isa<CallInst>(use.getUser()) && (isa<Constant>(value) || isa<Constant>(use.get()))) &&
           canReplaceOperandWithVariable(cast<Instruction>(use.getUser()), use.getOperandNo());
  }

  BasicBlock &kept, &other;
  DenseMap<Value *, Value *> counterparts;
  SmallVector<std::pair<Use *, Value *>> differences;
};

} // namespace

SetVector<BasicBlock *> whereLive(Instruction &value) {
  SetVector<BasicBlock *> live;
  auto note = [&](BasicBlock *block) {
    if (block != value.getParent())
      live.insert(block);
  };
  for (Use &use : value.uses())
    note(pointOf(use)->getParent());
  for (std::size_t next = 0; next < live.size(); ++next)
    for_each(predecessors(live[next]), note);
  return live;
}

void computeAddressesLate(Function &body, ArrayRef<CallInst *> calls) {
  for (BasicBlock *block : to_vector(post_order(&body)))
    for (Instruction &value : make_early_inc_range(reverse(*block))) {
      if (!isStepToAddress(value))
        continue;
      SetVector<BasicBlock *> live = whereLive(value);
      if (none_of(calls, [&](CallInst *call) { return live.contains(call->getParent()); }))
        continue;
      for (Use *use : to_vector(make_pointer_range(value.uses()))) {
        if (use->get() != &value || pointOf(*use)->getParent() == block)
          continue;
        Instruction *copy = value.clone();
        copy->insertBefore(pointOf(*use));
        copy->setName(value.getName());
        replaceUse(*use, copy);
      }
      if (value.use_empty())
        value.eraseFromParent();
    }
}

void mergeLikeCalls(SmallVectorImpl<CallInst *> &calls) {
  for (std::size_t kept = 0; kept < calls.size(); ++kept)
    for (std::size_t other = calls.size() - 1; other > kept; --other)
      if (Likeness likeness(*calls[kept]->getParent(), *calls[other]->getParent());
          likeness.holds()) {
        likeness.merge();
        calls.erase(calls.begin() + other);
      }
}

} // namespace tornado
