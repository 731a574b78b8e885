#include "Stack.h"

#include "tornado/Analysis/LoopCode.h"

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

Value *Stack::nearPlace(IRBuilder<> &builder, Value *level, const Column &column) {
  return builder.CreateInBoundsGEP(column.near->getAllocatedType(), column.near,
                                   {builder.getInt32(0), builder.CreateAnd(level, nearLevels - 1)});
}

Value *Stack::deepPlace(IRBuilder<> &builder, Value *level, const Column &column) {
  Value *beyond = builder.CreateNSWSub(level, builder.getInt32(nearLevels));
  return builder.CreateInBoundsGEP(column.deep->getAllocatedType(), column.deep,
                                   {builder.getInt32(0), beyond, builder.getInt32(column.place)});
}

void Stack::save(IRBuilder<> &builder, Value *level, ArrayRef<Kept> frame) const {
  for (auto [variable, index] : frame) {
    Value *value = builder.CreateLoad(variable->getAllocatedType(), variable);
    builder.CreateStore(value, nearPlace(builder, level, columns[index]));
  }
}

void Stack::restore(IRBuilder<> &builder, Value *level, ArrayRef<Kept> frame) const {
  for (auto [variable, index] : frame)
    builder.CreateStore(
        builder.CreateLoad(variable->getAllocatedType(), nearPlace(builder, level, columns[index])),
        variable);
}

void Stack::spill(IRBuilder<> &builder, Value *level) const {
  for (const Column &column : columns) {
    Value *value = builder.CreateLoad(column.type, nearPlace(builder, level, column));
    builder.CreateStore(value, deepPlace(builder, level, column));
  }
}

void Stack::refill(IRBuilder<> &builder, Value *level) const {
  for (const Column &column : columns) {
    Value *value = builder.CreateLoad(column.type, deepPlace(builder, level, column));
    builder.CreateStore(value, nearPlace(builder, level, column));
  }
}

} // namespace tornado
