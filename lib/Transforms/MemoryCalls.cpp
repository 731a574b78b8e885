#include "Passes.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/KnownBits.h>

using namespace llvm;

namespace tornado {
namespace {

constexpr std::uint64_t mostUnrolledUnits = 32;

class Expander {
public:
  explicit Expander(MemIntrinsic &call)
      : call(call), builder(&call), copy(dyn_cast<MemTransferInst>(&call)) {
    unsigned zeros =
        computeKnownBits(call.getLength(), call.getDataLayout()).countMinTrailingZeros();
    unit = std::min<std::uint64_t>({1ULL << std::min(zeros, 3U),
                                    call.getDestAlign().valueOrOne().value(),
                                    copy ? copy->getSourceAlign().valueOrOne().value() : 8});
    type = builder.getIntNTy(unit * 8);
    if (!copy)
      filler = builder.CreateMul(builder.CreateZExt(cast<MemSetInst>(call).getValue(), type),
                                 ConstantInt::get(type, APInt::getSplat(unit * 8, APInt(8, 1))));
  }

  void run() {
    Value *count = builder.CreateLShr(builder.CreateZExt(call.getLength(), builder.getInt64Ty()),
                                      Log2_64(unit));
    auto *constant = dyn_cast<ConstantInt>(count);
    if (constant && constant->getZExtValue() <= mostUnrolledUnits)
      unroll(constant->getZExtValue());
    else
      loop(count);
    call.eraseFromParent();
  }

private:
  Value *load(Value *index) {
    return copy ? builder.CreateAlignedLoad(
                      type, builder.CreateInBoundsGEP(type, copy->getRawSource(), index),
                      Align(unit))
                : filler;
  }

  void store(Value *value, Value *index) {
    builder.CreateAlignedStore(value, builder.CreateInBoundsGEP(type, call.getRawDest(), index),
                               Align(unit));
  }

  void unroll(std::uint64_t count) {
    SmallVector<Value *> values;
    for (std::uint64_t index = 0; index < count; ++index)
      values.push_back(load(builder.getInt64(index)));
    for (auto [index, value] : enumerate(values))
      store(value, builder.getInt64(index));
  }

  void loop(Value *count) {
    Value *backwards = isa<MemMoveInst>(call)
                           ? builder.CreateICmpUGT(call.getRawDest(), copy->getRawSource())
                           : nullptr;
    BasicBlock *before = call.getParent(), *header = before->splitBasicBlock(&call, "copy");
    BasicBlock *body = header->splitBasicBlock(&call), *after = body->splitBasicBlock(&call);
    header->getTerminator()->eraseFromParent();
    builder.SetInsertPoint(header);
    PHINode *counter = builder.CreatePHI(count->getType(), 2, "unit");
    builder.CreateCondBr(builder.CreateICmpULT(counter, count), body, after);

    builder.SetInsertPoint(body->getTerminator());
    Value *next = builder.CreateNUWAdd(counter, builder.getInt64(1));
    Value *index = backwards
                       ? builder.CreateSelect(backwards, builder.CreateSub(count, next), counter)
                       : counter;
    store(load(index), index);
    body->getTerminator()->setSuccessor(0, header);
    counter->addIncoming(builder.getInt64(0), before);
    counter->addIncoming(next, body);
  }

  MemIntrinsic &call;
  IRBuilder<> builder;
  MemTransferInst *copy;
  std::uint64_t unit;
  Type *type;
  Value *filler = nullptr;
};

} // namespace

void expandMemoryCall(MemIntrinsic &call) { Expander(call).run(); }

bool expandMemoryCalls(Function &function) {
  SmallVector<MemIntrinsic *> calls;
  for (Instruction &instruction : instructions(function))
    if (auto *call = dyn_cast<MemIntrinsic>(&instruction))
      calls.push_back(call);
  for (MemIntrinsic *call : calls)
    expandMemoryCall(*call);
  return !calls.empty();
}

} // namespace tornado
