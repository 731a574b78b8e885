// Clang writes most of SSE and AVX as plain vector arithmetic. This spells out the instructions
// that it keeps as x86's own, element by element, with their rules for NaN and for overflow.
#include "Passes.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include <cmath>

using namespace llvm;

namespace tornado {
namespace {

class LaneExpander {
public:
  explicit LaneExpander(IntrinsicInst &call) : call(call), builder(&call) {
    // As in `llvm.x86.avx.max.pd.256`.
    SmallVector<StringRef> words;
    call.getCalledFunction()->getName().split(words, '.');
    words.resize(5);
    if (words[1] == "x86" && !words[2].starts_with("avx512"))
      operation = words[3], form = words[4];
  }

  Value *run() {
    auto *type = operation.empty() || call.arg_empty()
                     ? nullptr
                     : dyn_cast<FixedVectorType>(call.getArgOperand(0)->getType());
    if (!type || !type->isFPOrFPVectorTy())
      return nullptr;
    count = type->getNumElements();
    if (operation == "movmsk")
      return signMask();
    bool isScalar = form == "ss" || form == "sd";
    auto *resultType = dyn_cast<FixedVectorType>(call.getType());
    if (!resultType)
      return elementAt(0);
    // An instruction for one element leaves the others of its first operand.
    Value *result = isScalar ? call.getArgOperand(0) : Constant::getNullValue(resultType);
    for (unsigned index = 0; index < (isScalar ? 1 : count); ++index) {
      Value *element = elementAt(index);
      if (!element)
        return nullptr;
      result = builder.CreateInsertElement(result, element, index);
    }
    return result;
  }

private:
  Value *operand(unsigned argument, unsigned index) {
    return builder.CreateExtractElement(call.getArgOperand(argument), index);
  }

  Value *hasSign(Value *real) {
    return builder.CreateIsNeg(
        builder.CreateBitCast(real, builder.getIntNTy(nodeBits(real->getType()))));
  }

  Value *signMask() {
    Value *mask = builder.getInt32(0);
    for (unsigned index = 0; index < count; ++index)
      mask = builder.CreateOr(
          mask,
          builder.CreateShl(builder.CreateZExt(hasSign(operand(0, index)), call.getType()), index));
    return mask;
  }

  /// Within each 128 bits, the first operand's pairs come before the second's.
  Value *combinePair(unsigned index) {
    unsigned perPart = 128 / call.getType()->getScalarSizeInBits(), within = index % perPart;
    unsigned argument = 2 * within / perPart, first = index - within + 2 * within % perPart;
    return builder.CreateBinOp(operation == "hadd" ? Instruction::FAdd : Instruction::FSub,
                               operand(argument, first), operand(argument, first + 1));
  }

  Value *round(unsigned index) {
    constexpr Intrinsic::ID modes[] = {Intrinsic::rint, Intrinsic::floor, Intrinsic::ceil,
                                       Intrinsic::trunc};
    constexpr unsigned usesCurrentMode = 4;
    std::uint64_t mode = constantArgument(&call, call.arg_size() - 1);
    return builder.CreateUnaryIntrinsic(modes[mode & usesCurrentMode ? 0 : mode % 4],
                                        operand(call.arg_size() - 2, index));
  }

  Value *toInteger(Value *real) {
    Type *type = call.getType()->getScalarType();
    unsigned bits = type->getIntegerBitWidth();
    Value *whole = builder.CreateUnaryIntrinsic(
        operation.starts_with("cvtt") ? Intrinsic::trunc : Intrinsic::rint, real);
    Value *fits =
        builder.CreateFCmpOLT(builder.CreateUnaryIntrinsic(Intrinsic::fabs, whole),
                              ConstantFP::get(real->getType(), std::ldexp(1, int(bits) - 1)));
    return builder.CreateSelect(fits, builder.CreateFPToSI(whole, type),
                                builder.getInt(APInt::getSignedMinValue(bits)));
  }

  Value *elementAt(unsigned index) {
    Value *a = operand(0, index);
    Type *type = call.getType()->getScalarType();
    if (operation == "max" || operation == "min") {
      Value *b = operand(1, index);
      return builder.CreateSelect(
          operation == "max" ? builder.CreateFCmpOGT(a, b) : builder.CreateFCmpOLT(a, b), a, b);
    }
    if (operation == "hadd" || operation == "hsub")
      return combinePair(index);
    if (operation == "addsub")
      return builder.CreateBinOp(index % 2 ? Instruction::FAdd : Instruction::FSub, a,
                                 operand(1, index));
    if (operation.starts_with("blendv"))
      return builder.CreateSelect(hasSign(operand(2, index)), operand(1, index), a);
    if (operation == "round")
      return round(index);
    if (operation.starts_with("cvt") && call.arg_size() == 1)
      return type->isIntegerTy() ? toInteger(a) : builder.CreateFPCast(a, type);
    return nullptr;
  }

  IntrinsicInst &call;
  IRBuilder<> builder;
  StringRef operation, form;
  unsigned count = 0;
};

} // namespace

void expandVectorIntrinsics(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function)))
    if (auto *call = dyn_cast<IntrinsicInst>(&instruction))
      if (Value *expansion = LaneExpander(*call).run()) {
        call->replaceAllUsesWith(expansion);
        call->eraseFromParent();
      }
}

} // namespace tornado
