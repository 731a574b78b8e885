// Clang writes most of SSE and AVX as plain vector arithmetic. This spells out the instructions
// that it keeps as x86's own, element by element, with their rules for NaN and for overflow.
#include "Passes.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Local.h>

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
    if (!type)
      return nullptr;
    count = type->getNumElements();
    if (operation == "movmsk" || operation == "pmovmskb")
      return signMask();
    if (type->isIntOrIntVectorTy())
      return runOnIntegers();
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
  Value *runOnIntegers() {
    auto *type = dyn_cast<FixedVectorType>(call.getType());
    Value *result = type ? PoisonValue::get(type) : nullptr;
    for (unsigned index = 0; result && index < type->getNumElements(); ++index) {
      Value *element = integerAt(index);
      result = element ? builder.CreateInsertElement(result, element, index) : nullptr;
    }
    return result;
  }

  /// A count that is too large leaves only zeros, or copies of the sign.
  Value *shift(Value *number, Value *places) {
    unsigned bits = number->getType()->getIntegerBitWidth();
    Value *last = ConstantInt::get(places->getType(), bits - 1),
          *fits = builder.CreateICmpULE(places, last),
          *count = builder.CreateZExtOrTrunc(builder.CreateSelect(fits, places, last),
                                             number->getType());
    if (operation.starts_with("psra"))
      return builder.CreateAShr(number, count);
    return builder.CreateSelect(fits,
                                operation.starts_with("psll") ? builder.CreateShl(number, count)
                                                              : builder.CreateLShr(number, count),
                                Constant::getNullValue(number->getType()));
  }

  /// Within each 128 bits, the first operand's elements come before the second's.
  Value *pack(unsigned index) {
    Type *type = call.getType()->getScalarType();
    unsigned bits = type->getIntegerBitWidth(), half = 64 / bits;
    Value *wide = operand(index / half % 2, index / (2 * half) * half + index % half);
    bool isSigned = operation.starts_with("packss");
    auto limit = [&](std::int64_t value) { return ConstantInt::getSigned(wide->getType(), value); };
    wide =
        builder.CreateBinaryIntrinsic(Intrinsic::smax, wide, limit(isSigned ? minIntN(bits) : 0));
    wide = builder.CreateBinaryIntrinsic(
        Intrinsic::smin, wide, limit(isSigned ? maxIntN(bits) : std::int64_t(maxUIntN(bits))));
    return builder.CreateTrunc(wide, type);
  }

  Value *integerAt(unsigned index) {
    Type *type = call.getType()->getScalarType();
    auto widened = [&](unsigned argument, unsigned at, bool isSigned) {
      return builder.CreateIntCast(operand(argument, at), builder.getInt32Ty(), isSigned);
    };
    auto product = [&](unsigned at, bool isSigned) {
      return builder.CreateMul(widened(0, at, isSigned), widened(1, at, isSigned));
    };
    if (is_contained({"pslli", "psrli", "psrai"}, operation))
      return shift(operand(0, index), call.getArgOperand(1));
    if (is_contained({"psllv", "psrlv", "psrav"}, operation))
      return shift(operand(0, index), operand(1, index));
    if (operation.starts_with("pack"))
      return pack(index);
    if (operation == "pmadd" && form == "wd")
      return builder.CreateAdd(product(2 * index, true), product(2 * index + 1, true));
    if (operation == "pmulh" || operation == "pmulhu")
      return builder.CreateTrunc(builder.CreateLShr(product(index, operation == "pmulh"), 16),
                                 type);
    if (operation == "pavg")
      return builder.CreateTrunc(
          builder.CreateLShr(builder.CreateAdd(builder.CreateAdd(widened(0, index, false),
                                                                 widened(1, index, false)),
                                               builder.getInt32(1)),
                             1),
          type);
    if (operation == "pblendvb")
      return builder.CreateSelect(hasSign(operand(2, index)), operand(1, index), operand(0, index));
    return nullptr;
  }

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

Value *bitsOf(Value *number, IRBuilder<> &builder) {
  return builder.CreateBitCast(number, builder.getIntNTy(number->getType()->getScalarSizeInBits()));
}

/// Null unless it is made of known elements.
Value *joinElements(BitCastInst &cast, FixedVectorType &type) {
  IRBuilder<> builder(&cast);
  Type *whole = builder.getIntNTy(cast.getType()->getScalarSizeInBits());
  Value *bits = Constant::getNullValue(whole);
  for (unsigned index = 0; index < type.getNumElements(); ++index) {
    Value *element = findScalarElement(cast.getOperand(0), index);
    if (!element)
      return nullptr;
    if (!isa<UndefValue>(element))
      bits = builder.CreateOr(builder.CreateShl(builder.CreateZExt(bitsOf(element, builder), whole),
                                                index * type.getScalarSizeInBits()),
                              bits);
  }
  return builder.CreateBitCast(bits, cast.getType());
}

/// Null unless it is a fixed part of a number.
Value *takeElement(ExtractElementInst &element) {
  auto *cast = dyn_cast<BitCastInst>(element.getVectorOperand());
  auto *index = dyn_cast<ConstantInt>(element.getIndexOperand());
  if (!cast || !index || cast->getSrcTy()->isVectorTy())
    return nullptr;
  IRBuilder<> builder(&element);
  unsigned width = element.getType()->getScalarSizeInBits();
  Value *bits =
      builder.CreateLShr(bitsOf(cast->getOperand(0), builder), index->getZExtValue() * width);
  return builder.CreateBitCast(builder.CreateTrunc(bits, builder.getIntNTy(width)),
                               element.getType());
}

} // namespace

void splitVectorCasts(Function &function) {
  SmallVector<WeakTrackingVH> replaced;
  for (BasicBlock *block : ReversePostOrderTraversal(&function))
    for (Instruction &instruction : *block) {
      auto *cast = dyn_cast<BitCastInst>(&instruction);
      auto *element = dyn_cast<ExtractElementInst>(&instruction);
      auto *parts = cast && !cast->getType()->isVectorTy()
                        ? dyn_cast<FixedVectorType>(cast->getSrcTy())
                        : nullptr;
      if (Value *number = parts     ? joinElements(*cast, *parts)
                          : element ? takeElement(*element)
                                    : nullptr) {
        instruction.replaceAllUsesWith(number);
        replaced.emplace_back(&instruction);
      }
    }
  RecursivelyDeleteTriviallyDeadInstructions(replaced);
}

void expandVectorIntrinsics(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function)))
    if (auto *call = dyn_cast<IntrinsicInst>(&instruction))
      if (Value *expansion = LaneExpander(*call).run()) {
        call->replaceAllUsesWith(expansion);
        call->eraseFromParent();
      }
}

} // namespace tornado
