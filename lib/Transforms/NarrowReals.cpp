// Few devices compute with `_Float16` or `__bf16`. Such a number is kept as its bits, and each
// operation is done in `float` and rounded back, as the host's compilers do without hardware.
#include "Passes.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace tornado {
namespace {

bool isNarrow(const Value *value) { return value->getType()->is16bitFPTy(); }

class Rewriter {
public:
  explicit Rewriter(Instruction &instruction) : instruction(instruction), builder(&instruction) {}

  void run() {
    bool movesBits = isa<LoadInst, StoreInst, SelectInst, FreezeInst, PHINode>(instruction);
    if (!movesBits &&
        !isa<BinaryOperator, UnaryOperator, CmpInst, CastInst, IntrinsicInst>(instruction))
      return;
    Value *result = movesBits ? moveBits() : compute();
    instruction.replaceAllUsesWith(result);
    instruction.eraseFromParent();
  }

private:
  Value *bitsOf(Value *value) { return builder.CreateBitCast(value, builder.getInt16Ty()); }

  Value *callLibrary(const char *name, Type *result, ArrayRef<Value *> arguments) {
    SmallVector<Type *> types(map_range(arguments, std::mem_fn(&Value::getType)));
    return builder.CreateCall(
        instruction.getModule()->getOrInsertFunction(name, FunctionType::get(result, types, false)),
        arguments);
  }

  Value *widen(Value *value) {
    return callLibrary(value->getType()->isHalfTy() ? "__widen_half" : "__widen_bfloat",
                       builder.getFloatTy(),
                       builder.CreateZExt(bitsOf(value), builder.getInt32Ty()));
  }

  Value *narrow(Value *value) {
    auto fractionBits = [&](Type *type) {
      return builder.getInt32(type->getFPMantissaWidth() - 1);
    };
    unsigned width = nodeBits(value->getType());
    Value *bits = builder.CreateBitCast(value, builder.getIntNTy(width));
    Value *rounded =
        callLibrary("__narrow_real", builder.getInt32Ty(),
                    {builder.CreateZExt(bits, builder.getInt64Ty()), builder.getInt32(width),
                     fractionBits(value->getType()), fractionBits(instruction.getType())});
    return builder.CreateBitCast(builder.CreateTrunc(rounded, builder.getInt16Ty()),
                                 instruction.getType());
  }

  Value *moveBits() {
    Instruction *copy = builder.Insert(instruction.clone());
    if (isNarrow(copy))
      copy->mutateType(builder.getInt16Ty());
    auto *phi = dyn_cast<PHINode>(copy);
    for (Use &operand : copy->operands()) {
      builder.SetInsertPoint(phi ? phi->getIncomingBlock(operand)->getTerminator() : copy);
      if (isNarrow(operand))
        phi ? phi->setIncomingValueForBlock(phi->getIncomingBlock(operand), bitsOf(operand))
            : operand.set(bitsOf(operand));
    }
    copy->dropPoisonGeneratingFlags();
    builder.SetInsertPoint(phi ? phi->getParent()->getFirstNonPHI() : &instruction);
    return isNarrow(&instruction) ? builder.CreateBitCast(copy, instruction.getType()) : copy;
  }

  Value *compute() {
    auto *call = dyn_cast<IntrinsicInst>(&instruction);
    SmallVector<Value *> operands;
    for (Value *operand : call ? call->args() : instruction.operands())
      operands.push_back(isNarrow(operand) ? widen(operand) : operand);
    Type *type = isNarrow(&instruction) ? builder.getFloatTy() : instruction.getType();
    Value *result = nullptr;
    if (isa<FPTruncInst>(instruction))
      result = operands[0];
    else if (auto *conversion = dyn_cast<CastInst>(&instruction))
      result = builder.CreateCast(conversion->getOpcode(), operands[0], type);
    else if (auto *comparison = dyn_cast<CmpInst>(&instruction))
      result = builder.CreateCmp(comparison->getPredicate(), operands[0], operands[1]);
    else
      result = call ? builder.CreateIntrinsic(type, call->getIntrinsicID(), operands)
                    : builder.CreateNAryOp(instruction.getOpcode(), operands);
    return isNarrow(&instruction) ? narrow(result) : result;
  }

  Instruction &instruction;
  IRBuilder<> builder;
};

} // namespace

bool emulateNarrowReals(Function &function) {
  SmallVector<Instruction *> users;
  for (Instruction &instruction : instructions(function))
    if (!isa<BitCastInst>(instruction) &&
        (isNarrow(&instruction) || any_of(instruction.operand_values(), isNarrow)) &&
        !(isa<FPTruncInst>(instruction) && !nodeBits(instruction.getOperand(0)->getType())))
      users.push_back(&instruction);
  for (Instruction *user : users)
    Rewriter(*user).run();
  return !users.empty();
}

} // namespace tornado
