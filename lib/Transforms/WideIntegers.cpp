// Hashes and generators compute with `__int128`. Each such value becomes two of 64 bits.
#include "Passes.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/IntegerDivision.h>

using namespace llvm;

namespace tornado {
namespace {

constexpr unsigned halfBits = 64;

bool isWide(const Value *value) { return value->getType()->isIntegerTy(2 * halfBits); }

struct Halves {
  Value *low, *high;
};

class Splitter {
public:
  explicit Splitter(Function &function)
      : function(function), builder(function.getContext()), half(builder.getInt64Ty()),
        zero(builder.getInt64(0)) {}

  void run() {
    SmallVector<Instruction *> order;
    for (BasicBlock *block : ReversePostOrderTraversal(&function))
      append_range(order, make_pointer_range(*block));
    for (Instruction *instruction : order) {
      builder.SetInsertPoint(instruction);
      if (isWide(instruction)) {
        Halves own = split(*instruction);
        known[instruction] = own;
      } else if (Value *result = any_of(instruction->operand_values(), isWide)
                                     ? narrowResultOf(*instruction)
                                     : nullptr) {
        instruction->replaceAllUsesWith(result);
      }
    }
    for (Instruction *instruction : order)
      if (auto *phi = dyn_cast<PHINode>(instruction); phi && isWide(phi))
        for (auto [from, incoming] : zip(phi->blocks(), phi->incoming_values())) {
          cast<PHINode>(of(phi).low)->addIncoming(of(incoming).low, from);
          cast<PHINode>(of(phi).high)->addIncoming(of(incoming).high, from);
        }
  }

private:
  Halves of(Value *value) {
    auto found = known.find(value);
    return found != known.end() ? found->second : cut(value);
  }

  /// For a constant. Any other value stays in use, and the loop is refused for it.
  Halves cut(Value *value) {
    return {builder.CreateTrunc(value, half),
            builder.CreateTrunc(builder.CreateLShr(value, halfBits), half)};
  }

  Halves choose(Value *test, Halves a, Halves b) {
    return {builder.CreateSelect(test, a.low, b.low), builder.CreateSelect(test, a.high, b.high)};
  }

  Halves add(Halves a, Halves b) {
    Value *low = builder.CreateAdd(a.low, b.low);
    Value *carry = builder.CreateZExt(builder.CreateICmpULT(low, a.low), half);
    return {low, builder.CreateAdd(builder.CreateAdd(a.high, b.high), carry)};
  }

  Halves subtract(Halves a, Halves b) {
    Value *borrow = builder.CreateZExt(builder.CreateICmpULT(a.low, b.low), half);
    return {builder.CreateSub(a.low, b.low),
            builder.CreateSub(builder.CreateSub(a.high, b.high), borrow)};
  }

  Halves multiply(Halves a, Halves b) {
    constexpr unsigned digitBits = halfBits / 2;
    auto lower = [&](Value *value) { return builder.CreateAnd(value, UINT32_MAX); };
    auto upper = [&](Value *value) { return builder.CreateLShr(value, digitBits); };
    auto plusProduct = [&](Value *sum, Value *x, Value *y) {
      return builder.CreateAdd(sum, builder.CreateMul(x, y));
    };
    Value *first = builder.CreateMul(lower(a.low), lower(b.low));
    Value *second = plusProduct(upper(first), upper(a.low), lower(b.low));
    Value *third = plusProduct(lower(second), lower(a.low), upper(b.low));
    Value *high =
        plusProduct(builder.CreateAdd(upper(second), upper(third)), upper(a.low), upper(b.low));
    return {builder.CreateMul(a.low, b.low),
            plusProduct(plusProduct(high, a.low, b.high), a.high, b.low)};
  }

  Halves shift(Instruction::BinaryOps kind, Halves a, Value *amount) {
    Value *isFar = builder.CreateICmpUGE(amount, builder.getInt64(halfBits));
    Value *near = builder.CreateAnd(amount, halfBits - 1);
    // Two steps, because one may not go as far as the width.
    Value *rest = builder.CreateXor(near, halfBits - 1);
    if (kind == Instruction::Shl) {
      Value *low = builder.CreateShl(a.low, near);
      Value *crossing = builder.CreateLShr(builder.CreateLShr(a.low, 1), rest);
      return choose(isFar, {zero, low},
                    {low, builder.CreateOr(builder.CreateShl(a.high, near), crossing)});
    }
    Value *high = builder.CreateBinOp(kind, a.high, near);
    Value *crossing = builder.CreateShl(builder.CreateShl(a.high, 1), rest);
    return choose(
        isFar, {high, kind == Instruction::AShr ? builder.CreateAShr(a.high, halfBits - 1) : zero},
        {builder.CreateOr(builder.CreateLShr(a.low, near), crossing), high});
  }

  Value *compare(CmpInst::Predicate predicate, Halves a, Halves b) {
    return builder.CreateSelect(
        builder.CreateICmpEQ(a.high, b.high),
        builder.CreateICmp(ICmpInst::getUnsignedPredicate(predicate), a.low, b.low),
        builder.CreateICmp(predicate, a.high, b.high));
  }

  Halves magnitude(Halves a) {
    return choose(builder.CreateIsNeg(a.high), subtract({zero, zero}, a), a);
  }

  std::optional<Halves> splitCall(IntrinsicInst &call) {
    if (!isWide(call.getArgOperand(0)))
      return std::nullopt;
    Halves a = of(call.getArgOperand(0));
    if (auto *extreme = dyn_cast<MinMaxIntrinsic>(&call))
      return choose(compare(extreme->getPredicate(), a, of(extreme->getRHS())), a,
                    of(extreme->getRHS()));
    if (call.getIntrinsicID() == Intrinsic::abs)
      return magnitude(a);
    if (call.getIntrinsicID() != Intrinsic::ctlz)
      return std::nullopt;
    auto zeros = [&](Value *value) {
      return builder.CreateBinaryIntrinsic(Intrinsic::ctlz, value, builder.getFalse());
    };
    return Halves{
        builder.CreateAdd(zeros(a.high),
                          builder.CreateSelect(builder.CreateIsNull(a.high), zeros(a.low), zero)),
        zero};
  }

  Halves split(Instruction &instruction) {
    auto operand = [&](unsigned index) { return of(instruction.getOperand(index)); };
    auto kind = Instruction::BinaryOps(instruction.getOpcode());
    if (instruction.isBitwiseLogicOp())
      return {builder.CreateBinOp(kind, operand(0).low, operand(1).low),
              builder.CreateBinOp(kind, operand(0).high, operand(1).high)};
    if (instruction.isShift())
      return shift(kind, operand(0), operand(1).low);
    if (isa<ZExtInst, SExtInst>(instruction) && nodeBits(instruction.getOperand(0)->getType())) {
      bool isSigned = isa<SExtInst>(instruction);
      Value *low = builder.CreateIntCast(instruction.getOperand(0), half, isSigned);
      return {low, isSigned ? builder.CreateAShr(low, halfBits - 1) : zero};
    }
    if (isa<FPToSIInst, FPToUIInst>(instruction) && nodeBits(instruction.getOperand(0)->getType()))
      return fromReal(instruction.getOperand(0));
    switch (instruction.getOpcode()) {
    case Instruction::Add:
      return add(operand(0), operand(1));
    case Instruction::Sub:
      return subtract(operand(0), operand(1));
    case Instruction::Mul:
      return multiply(operand(0), operand(1));
    case Instruction::Select:
      return choose(instruction.getOperand(0), operand(1), operand(2));
    case Instruction::Freeze:
      return operand(0);
    case Instruction::PHI:
      return {builder.CreatePHI(half, 2, "low"), builder.CreatePHI(half, 2, "high")};
    default:
      break;
    }
    auto *call = dyn_cast<IntrinsicInst>(&instruction);
    if (std::optional<Halves> halves = call ? splitCall(*call) : std::nullopt)
      return *halves;
    builder.SetInsertPoint(instruction.getNextNode());
    return cut(&instruction);
  }

  /// Rounds once: the lowest of the 64 leading bits also stands for all that follow.
  Value *toReal(Halves a, Type *type) {
    Value *spare = builder.CreateBinaryIntrinsic(Intrinsic::ctlz, a.high, builder.getFalse());
    Halves top = shift(Instruction::Shl, a, spare);
    Value *leading =
        builder.CreateOr(top.high, builder.CreateZExt(builder.CreateIsNotNull(top.low), half));
    Halves scale = shift(Instruction::LShr, {zero, builder.getInt64(1)}, spare);
    return builder.CreateFMul(builder.CreateUIToFP(leading, type),
                              builder.CreateSelect(builder.CreateIsNull(spare),
                                                   ConstantFP::get(type, 0x1p64),
                                                   builder.CreateUIToFP(scale.low, type)));
  }

  Halves fromReal(Value *real) {
    Type *type = real->getType();
    Value *size = builder.CreateUnaryIntrinsic(Intrinsic::fabs, real);
    Value *high =
        builder.CreateFPToUI(builder.CreateFMul(size, ConstantFP::get(type, 0x1p-64)), half);
    Value *rest = builder.CreateFSub(
        size, builder.CreateFMul(builder.CreateUIToFP(high, type), ConstantFP::get(type, 0x1p64)));
    Halves whole{builder.CreateFPToUI(rest, half), high};
    return choose(builder.CreateFCmpOLT(real, ConstantFP::getZero(type)),
                  subtract({zero, zero}, whole), whole);
  }

  Value *narrowResultOf(Instruction &instruction) {
    Type *type = instruction.getType();
    if (!isa<ICmpInst, TruncInst, UIToFPInst, SIToFPInst>(instruction) || !nodeBits(type))
      return nullptr;
    Halves a = of(instruction.getOperand(0));
    if (auto *comparison = dyn_cast<ICmpInst>(&instruction))
      return compare(comparison->getPredicate(), a, of(comparison->getOperand(1)));
    if (isa<TruncInst>(instruction))
      return builder.CreateTrunc(a.low, type);
    bool isSigned = isa<SIToFPInst>(instruction);
    Halves size = isSigned ? magnitude(a) : a;
    Value *real = toReal(size, type);
    return isSigned
               ? builder.CreateSelect(builder.CreateIsNeg(a.high), builder.CreateFNeg(real), real)
               : real;
  }

  Function &function;
  IRBuilder<> builder;
  Type *half;
  Value *zero;
  DenseMap<Value *, Halves> known;
};

} // namespace

void splitWideIntegers(Function &function) {
  SmallVector<Instruction *> wide(
      make_filter_range(make_pointer_range(instructions(function)), isWide));
  for (Instruction *instruction : wide)
    if (instruction->getOpcode() == Instruction::UDiv ||
        instruction->getOpcode() == Instruction::SDiv)
      expandDivision(cast<BinaryOperator>(instruction));
    else if (instruction->isIntDivRem())
      expandRemainder(cast<BinaryOperator>(instruction));
  if (!wide.empty())
    Splitter(function).run();
}

} // namespace tornado
