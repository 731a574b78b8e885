#include "Stack.h"

#include "tornado/Analysis/LoopCode.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace tornado {

/// What may hold an address stays apart, so that a load from the stack shows where it can lead.
static bool fitsAnyWord(const Type *type) {
  return type->isFloatTy() || type->isDoubleTy() ||
         (type->isIntegerTy() && type->getIntegerBitWidth() <= 32);
}

Stack::Frame Stack::layOut(ArrayRef<AllocaInst *> variables) {
  Frame frame;
  unsigned usedWords = 0;
  for (AllocaInst *variable : variables) {
    Type *type = variable->getAllocatedType();
    if (!fitsAnyWord(type)) {
      auto [own, isNew] = ownColumns.try_emplace(variable, columns.size());
      if (isNew)
        columns.push_back({type, variable->getName().str()});
      frame.push_back({variable, own->second});
      continue;
    }
    if (usedWords == words.size()) {
      words.push_back(columns.size());
      columns.push_back({Type::getInt64Ty(function.getContext()), "stack"});
    }
    frame.push_back({variable, words[usedWords++]});
  }
  return frame;
}

void Stack::allocate(bool isDeep) {
  this->isDeep = isDeep;
  IRBuilder<> builder(&function.getEntryBlock().front());
  auto deepArray = [&](Type *type, unsigned count) {
    AllocaInst *array = builder.CreateAlloca(
        ArrayType::get(ArrayType::get(type, count), deepLevels), nullptr, "deep_stack");
    setTag(array, Tag::Elastic, 0);
    return array;
  };
  for (Column &column : columns)
    column.near =
        builder.CreateAlloca(ArrayType::get(column.type, nearLevels), nullptr, column.name);
  if (!isDeep)
    return;
  AllocaInst *common = deepArray(builder.getInt64Ty(), words.size());
  for (auto [place, word] : enumerate(words)) {
    columns[word].deep = common;
    columns[word].place = place;
  }
  for (Column &column : columns)
    if (!column.deep)
      column.deep = deepArray(column.type, 1);
}

void Stack::forEachPlace(IRBuilder<> &builder, Value *level, ArrayRef<Kept> frame,
                         function_ref<void(AllocaInst &, Value *)> move) const {
  Value *zero = builder.getInt32(0);
  Instruction *next = &*builder.GetInsertPoint(), *near = next, *deep = nullptr;
  if (isDeep) {
    near = nullptr;
    SplitBlockAndInsertIfThenElse(builder.CreateICmpSLT(level, builder.getInt32(nearLevels)), next,
                                  &near, &deep);
    builder.SetInsertPoint(deep);
    Value *beyond = builder.CreateNSWSub(level, builder.getInt32(nearLevels));
    for (auto [variable, index] : frame) {
      const Column &column = columns[index];
      move(*variable, builder.CreateInBoundsGEP(column.deep->getAllocatedType(), column.deep,
                                                {zero, beyond, builder.getInt32(column.place)}));
    }
  }
  builder.SetInsertPoint(near);
  for (auto [variable, index] : frame) {
    AllocaInst *array = columns[index].near;
    move(*variable, builder.CreateInBoundsGEP(array->getAllocatedType(), array, {zero, level}));
  }
  builder.SetInsertPoint(next);
}

void Stack::save(IRBuilder<> &builder, Value *level, ArrayRef<Kept> frame) const {
  forEachPlace(builder, level, frame, [&](AllocaInst &variable, Value *place) {
    builder.CreateStore(builder.CreateLoad(variable.getAllocatedType(), &variable), place);
  });
}

void Stack::restore(IRBuilder<> &builder, Value *level, ArrayRef<Kept> frame) const {
  forEachPlace(builder, level, frame, [&](AllocaInst &variable, Value *place) {
    builder.CreateStore(builder.CreateLoad(variable.getAllocatedType(), place), &variable);
  });
}

} // namespace tornado
