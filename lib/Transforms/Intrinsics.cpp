#include "Passes.h"

#include "tornado/Analysis/Analyses.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include <cmath>

using namespace llvm;

namespace tornado {
namespace {

/// Whether the operation that gave `result` overflowed.
Value *emitOverflowTest(IRBuilder<> &builder, BinaryOpIntrinsic &call, Value *result) {
  Value *a = call.getLHS(), *b = call.getRHS();
  if (call.getBinaryOp() == Instruction::Mul) {
    Value *one = ConstantInt::get(a->getType(), 1);
    Value *isTrivial = builder.CreateIsNull(a), *wraps = builder.getFalse();
    if (call.isSigned()) {
      Value *isMinusOne = builder.CreateICmpEQ(a, builder.CreateNeg(one));
      wraps = builder.CreateAnd(isMinusOne, builder.CreateIsNeg(builder.CreateAnd(b, result)));
      isTrivial = builder.CreateOr(isTrivial, isMinusOne);
    }
    Value *quotient = builder.CreateBinOp(call.isSigned() ? Instruction::SDiv : Instruction::UDiv,
                                          result, builder.CreateSelect(isTrivial, one, a));
    return builder.CreateSelect(isTrivial, wraps, builder.CreateICmpNE(quotient, b));
  }
  bool adds = call.getBinaryOp() == Instruction::Add;
  if (!call.isSigned())
    return adds ? builder.CreateICmpULT(result, a) : builder.CreateICmpULT(a, b);
  return builder.CreateIsNeg(
      builder.CreateAnd(builder.CreateXor(a, result), builder.CreateXor(b, adds ? result : a)));
}

Value *emitFunnelShift(IRBuilder<> &builder, IntrinsicInst &call) {
  Value *high = call.getArgOperand(0), *low = call.getArgOperand(1);
  unsigned bits = call.getType()->getIntegerBitWidth();
  Value *amount = builder.CreateURem(call.getArgOperand(2), ConstantInt::get(call.getType(), bits));
  Value *rest = builder.CreateSub(ConstantInt::get(call.getType(), bits - 1), amount);
  if (call.getIntrinsicID() == Intrinsic::fshl)
    return builder.CreateOr(builder.CreateShl(high, amount),
                            builder.CreateLShr(builder.CreateLShr(low, 1), rest));
  return builder.CreateOr(builder.CreateShl(builder.CreateShl(high, 1), rest),
                          builder.CreateLShr(low, amount));
}

Value *emitThreeWayComparison(IRBuilder<> &builder, CmpIntrinsic &call) {
  auto holds = [&](CmpInst::Predicate predicate) {
    return builder.CreateZExt(builder.CreateICmp(predicate, call.getLHS(), call.getRHS()),
                              call.getType());
  };
  Value *isGreater = holds(call.getGTPredicate());
  return builder.CreateSub(isGreater, holds(call.getLTPredicate()));
}

Value *emitReversal(IRBuilder<> &builder, Value *value, unsigned width) {
  unsigned bits = value->getType()->getIntegerBitWidth();
  Value *result = ConstantInt::get(value->getType(), 0);
  for (unsigned at = 0; at < bits; at += width)
    result = builder.CreateOr(
        builder.CreateShl(builder.CreateAnd(builder.CreateLShr(value, at), (1U << width) - 1),
                          bits - width - at),
        result);
  return result;
}

/// C leaves open what becomes of a number that does not fit, so this does what x86 does.
Value *emitRoundingToInteger(IRBuilder<> &builder, IntrinsicInst &call, Intrinsic::ID rounding) {
  Value *whole = builder.CreateUnaryIntrinsic(rounding, call.getArgOperand(0));
  unsigned bits = call.getType()->getIntegerBitWidth();
  Value *fits =
      builder.CreateFCmpOLT(builder.CreateUnaryIntrinsic(Intrinsic::fabs, whole),
                            ConstantFP::get(whole->getType(), std::ldexp(1, int(bits) - 1)));
  return builder.CreateSelect(fits, builder.CreateFPToSI(whole, call.getType()),
                              builder.getInt(APInt::getSignedMinValue(bits)));
}

/// The fraction and the exponent, which is 0 for zeros, infinities and NaN.
std::array<Value *, 2> emitFrexp(IRBuilder<> &builder, Value *number) {
  Type *type = number->getType(), *integer = builder.getInt32Ty();
  FunctionCallee ilogb = builder.GetInsertBlock()->getModule()->getOrInsertFunction(
      type->isFloatTy() ? "ilogbf" : "ilogb", integer, type);
  CallInst *leading = builder.CreateCall(ilogb, number);
  leading->setDoesNotAccessMemory();
  leading->setDoesNotThrow();
  leading->addFnAttr(Attribute::WillReturn);
  Value *exponent =
      builder.CreateSelect(builder.createIsFPClass(number, fcNormal | fcSubnormal),
                           builder.CreateAdd(leading, builder.getInt32(1)), builder.getInt32(0));
  return {builder.CreateLdexp(number, builder.CreateNeg(exponent)), exponent};
}

/// The fraction and the whole part, both with the number's sign.
std::array<Value *, 2> emitModf(IRBuilder<> &builder, Value *number) {
  Value *whole = builder.CreateUnaryIntrinsic(Intrinsic::trunc, number);
  Value *rest = builder.CreateFSub(number, whole);
  Value *fraction = builder.CreateSelect(builder.createIsFPClass(number, fcInf),
                                         ConstantFP::getZero(number->getType()), rest);
  return {builder.CreateCopySign(fraction, number), whole};
}

/// For a call that returns two values. Null if something needs them together.
Value *replaceParts(IntrinsicInst &call, std::array<Value *, 2> parts) {
  for (User *user : make_early_inc_range(call.users()))
    if (auto *part = dyn_cast<ExtractValueInst>(user)) {
      part->replaceAllUsesWith(parts[part->getIndices()[0]]);
      part->eraseFromParent();
    }
  return call.use_empty() ? PoisonValue::get(call.getType()) : nullptr;
}

/// Each device has its own values for the exponents of zero and NaN.
void giveHostsExponents(CallInst &call) {
  IRBuilder<> builder(call.getNextNode());
  SmallVector<Use *> uses(make_pointer_range(call.uses()));
  Value *exponent = &call;
  for (auto [classes, value] : {std::pair{fcZero, FP_ILOGB0}, {fcNan, FP_ILOGBNAN}})
    exponent = builder.CreateSelect(builder.createIsFPClass(call.getArgOperand(0), classes),
                                    ConstantInt::getSigned(call.getType(), value), exponent);
  for (Use *use : uses)
    use->set(exponent);
}

Value *expand(IntrinsicInst &call) {
  IRBuilder<> builder(&call);
  if (auto *checked = dyn_cast<BinaryOpIntrinsic>(&call)) {
    Value *result =
        builder.CreateBinOp(checked->getBinaryOp(), checked->getLHS(), checked->getRHS());
    Value *overflows = emitOverflowTest(builder, *checked, result);
    if (isa<WithOverflowInst>(call))
      return replaceParts(call, {result, overflows});
    unsigned bits = call.getType()->getIntegerBitWidth();
    Value *limit = checked->isSigned()
                       ? builder.CreateXor(builder.CreateAShr(checked->getLHS(), bits - 1),
                                           builder.getInt(APInt::getSignedMaxValue(bits)))
                       : ConstantInt::getSigned(
                             call.getType(), checked->getBinaryOp() == Instruction::Add ? -1 : 0);
    return builder.CreateSelect(overflows, limit, result);
  }
  // LLVM 19 has no numbers for these.
  StringRef name = Intrinsic::getBaseName(call.getIntrinsicID());
  if (name == "llvm.modf")
    return replaceParts(call, emitModf(builder, call.getArgOperand(0)));
  if (name == "llvm.sincos")
    return replaceParts(call,
                        {builder.CreateUnaryIntrinsic(Intrinsic::sin, call.getArgOperand(0)),
                         builder.CreateUnaryIntrinsic(Intrinsic::cos, call.getArgOperand(0))});
  switch (call.getIntrinsicID()) {
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return emitFunnelShift(builder, call);
  case Intrinsic::scmp:
  case Intrinsic::ucmp:
    return emitThreeWayComparison(builder, cast<CmpIntrinsic>(call));
  case Intrinsic::bswap:
    return emitReversal(builder, call.getArgOperand(0), 8);
  case Intrinsic::bitreverse:
    return emitReversal(builder, call.getArgOperand(0), 1);
  case Intrinsic::fmuladd:
    return builder.CreateFAdd(builder.CreateFMul(call.getArgOperand(0), call.getArgOperand(1)),
                              call.getArgOperand(2));
  case Intrinsic::lround:
  case Intrinsic::llround:
    return emitRoundingToInteger(builder, call, Intrinsic::round);
  case Intrinsic::lrint:
  case Intrinsic::llrint:
    return emitRoundingToInteger(builder, call, Intrinsic::rint);
  case Intrinsic::frexp:
    return replaceParts(call, emitFrexp(builder, call.getArgOperand(0)));
  case Intrinsic::powi:
    return builder.CreateBinaryIntrinsic(
        Intrinsic::pow, call.getArgOperand(0),
        builder.CreateSIToFP(call.getArgOperand(1), call.getType()));
  default:
    return nullptr;
  }
}

} // namespace

void expandIntrinsics(Function &function) {
  SmallVector<IntrinsicInst *> calls;
  for (Instruction &instruction : instructions(function))
    if (auto *call = dyn_cast<IntrinsicInst>(&instruction))
      calls.push_back(call);
    else if (auto *other = dyn_cast<CallInst>(&instruction);
             other && mathFunctionOf(*other) == "ilogb")
      giveHostsExponents(*other);
  for (IntrinsicInst *call : calls)
    if (Value *expansion = expand(*call)) {
      call->replaceAllUsesWith(expansion);
      call->eraseFromParent();
    }
}

} // namespace tornado
