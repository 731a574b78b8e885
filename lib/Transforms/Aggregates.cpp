// Functions return small structures as one value, which may still pass through a choice once they
// are inlined.
#include "Passes.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace tornado {
namespace {

class FieldFinder {
public:
  Value *fieldOf(Value *whole, unsigned index) {
    if (Value *known = fields.lookup({whole, index}))
      return known;
    Value *field = compute(whole, index);
    return fields[{whole, index}] = field;
  }

private:
  Value *compute(Value *whole, unsigned index) {
    auto *instruction = dyn_cast<Instruction>(whole);
    if (!instruction)
      return cast<Constant>(whole)->getAggregateElement(index);
    Type *type = ExtractValueInst::getIndexedType(whole->getType(), index);
    if (auto *phi = dyn_cast<PHINode>(whole)) {
      PHINode *field = PHINode::Create(type, phi->getNumIncomingValues(), "", phi->getIterator());
      fields[{whole, index}] = field;
      for (auto [from, incoming] : zip(phi->blocks(), phi->incoming_values()))
        field->addIncoming(fieldOf(incoming, index), from);
      return field;
    }
    if (auto *insertion = dyn_cast<InsertValueInst>(whole);
        insertion && insertion->getNumIndices() == 1)
      return insertion->getIndices()[0] == index ? insertion->getInsertedValueOperand()
                                                 : fieldOf(insertion->getAggregateOperand(), index);
    if (isa<FreezeInst>(whole))
      return fieldOf(instruction->getOperand(0), index);

    IRBuilder<> builder(instruction->getNextNode());
    if (auto *choice = dyn_cast<SelectInst>(whole))
      return builder.CreateSelect(choice->getCondition(), fieldOf(choice->getTrueValue(), index),
                                  fieldOf(choice->getFalseValue(), index));
    if (auto *load = dyn_cast<LoadInst>(whole))
      return builder.CreateAlignedLoad(
          type, builder.CreateConstInBoundsGEP2_32(load->getType(), load->getOperand(0), 0, index),
          std::min(load->getAlign(), load->getDataLayout().getABITypeAlign(type)));
    // OpenCL C's swap gives only the old value.
    if (auto *swap = dyn_cast<AtomicCmpXchgInst>(whole); swap && index == 1) {
      auto *old = cast<Instruction>(fieldOf(swap, 0));
      builder.SetInsertPoint(old->getNextNode());
      return builder.CreateICmpEQ(old, swap->getCompareOperand());
    }
    return builder.CreateExtractValue(whole, index);
  }

  DenseMap<std::pair<Value *, unsigned>, Value *> fields;
};

} // namespace

void forgetEarlierRecords(Function &function) {
  // A larger one is unlikely to become values.
  constexpr std::uint64_t largest = 128;
  for (Instruction &instruction : instructions(function)) {
    auto *start = dyn_cast<IntrinsicInst>(&instruction);
    auto *local = start && start->getIntrinsicID() == Intrinsic::lifetime_start
                      ? dyn_cast<AllocaInst>(std::prev(start->arg_end())->get())
                      : nullptr;
    if (!local || !local->getAllocatedType()->isStructTy() || !local->isStaticAlloca())
      continue;
    IRBuilder<> builder(start->getNextNode());
    if (std::uint64_t size = *local->getAllocationSize(function.getDataLayout()); size <= largest)
      builder.CreateMemSet(local, UndefValue::get(builder.getInt8Ty()), size, local->getAlign());
  }
}

void splitAggregates(Function &function) {
  FieldFinder finder;
  SmallVector<ExtractValueInst *> parts;
  for (Instruction &instruction : instructions(function))
    if (auto *part = dyn_cast<ExtractValueInst>(&instruction); part && part->getNumIndices() == 1)
      parts.push_back(part);
  SmallVector<WeakTrackingVH> fields;
  for (ExtractValueInst *part : parts)
    fields.emplace_back(finder.fieldOf(part->getAggregateOperand(), part->getIndices()[0]));
  for (auto [part, field] : zip(parts, fields)) {
    part->replaceAllUsesWith(field);
    part->eraseFromParent();
  }
}

} // namespace tornado
