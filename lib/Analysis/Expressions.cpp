#include "tornado/Analysis/Expressions.h"

#include "tornado/Analysis/Pseudo.h"

#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;
using tornado::bundle::none;
using tornado::bundle::Predicate;

namespace tornado {
namespace {

constexpr unsigned maxDepth = 120;

std::optional<Op> opOf(const Instruction &instruction) {
  static const DenseMap<unsigned, Op> byOpcode{{Instruction::Add, Op::Add},
                                               {Instruction::Sub, Op::Sub},
                                               {Instruction::Mul, Op::Mul},
                                               {Instruction::UDiv, Op::UDiv},
                                               {Instruction::SDiv, Op::SDiv},
                                               {Instruction::URem, Op::URem},
                                               {Instruction::SRem, Op::SRem},
                                               {Instruction::Shl, Op::Shl},
                                               {Instruction::LShr, Op::LShr},
                                               {Instruction::AShr, Op::AShr},
                                               {Instruction::And, Op::And},
                                               {Instruction::Or, Op::Or},
                                               {Instruction::Xor, Op::Xor},
                                               {Instruction::SExt, Op::SExt},
                                               {Instruction::ZExt, Op::ZExt},
                                               {Instruction::Trunc, Op::Trunc},
                                               {Instruction::Select, Op::Select},
                                               {Instruction::FAdd, Op::FAdd},
                                               {Instruction::FSub, Op::FSub},
                                               {Instruction::FMul, Op::FMul},
                                               {Instruction::FDiv, Op::FDiv},
                                               {Instruction::FPExt, Op::FResize},
                                               {Instruction::FPTrunc, Op::FResize},
                                               {Instruction::SIToFP, Op::FFromSigned},
                                               {Instruction::UIToFP, Op::FFromUnsigned},
                                               {Instruction::FPToSI, Op::FToInteger},
                                               {Instruction::FPToUI, Op::FToInteger}};
  static const DenseMap<unsigned, Op> byIntrinsic{
      {Intrinsic::smin, Op::SMin}, {Intrinsic::smax, Op::SMax},  {Intrinsic::umin, Op::UMin},
      {Intrinsic::umax, Op::UMax}, {Intrinsic::sqrt, Op::FSqrt}, {Intrinsic::floor, Op::FFloor},
      {Intrinsic::ceil, Op::FCeil}};
  const auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction);
  const DenseMap<unsigned, Op> &table = intrinsic ? byIntrinsic : byOpcode;
  auto found = table.find(intrinsic ? intrinsic->getIntrinsicID() : instruction.getOpcode());
  if (const auto *disjoint = dyn_cast<PossiblyDisjointInst>(&instruction);
      disjoint && disjoint->isDisjoint())
    return Op::Add;
  return found == table.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

Predicate predicateOf(unsigned comparison) {
  constexpr Predicate fromEq[] = {Predicate::Eq,  Predicate::Ne,  Predicate::Ugt, Predicate::Uge,
                                  Predicate::Ult, Predicate::Ule, Predicate::Sgt, Predicate::Sge,
                                  Predicate::Slt, Predicate::Sle};
  return fromEq[comparison - CmpInst::ICMP_EQ];
}

unsigned nodeBits(const Type *type) {
  if (type->isPointerTy() || type->isDoubleTy())
    return 64;
  if (type->isFloatTy())
    return 32;
  return type->isIntegerTy() && type->getIntegerBitWidth() <= 64 ? type->getIntegerBitWidth() : 0;
}

Index Expressions::make(Op op, unsigned bits, std::array<Index, 3> operands,
                        std::int64_t immediate) {
  Traits traits;
  traits.counters = op == Op::Counter ? 1U << immediate : 0;
  traits.isOpaque = op == Op::Unknown || op == Op::Peek;
  traits.isEstimate = op == Op::Peek || op == Op::Within;
  for (Index operand : ArrayRef(operands).take_front(bundle::operandCount(op))) {
    traits.counters |= nodeTraits[operand].counters;
    traits.isOpaque |= nodeTraits[operand].isOpaque;
    traits.isEstimate |= nodeTraits[operand].isEstimate;
    traits.depth = std::max(traits.depth, nodeTraits[operand].depth + 1);
  }
  if (traits.depth > maxDepth || (op >= Op::FAdd && !traits.isUniform()))
    return unknown(bits);

  auto [entry, isNew] =
      known.try_emplace({op, static_cast<std::uint8_t>(bits), operands, immediate}, nodes.size());
  if (isNew) {
    nodes.push_back(entry->first);
    nodeTraits.push_back(traits);
  }
  return entry->second;
}

Index Expressions::leaf(Op op, unsigned bits, std::int64_t immediate) {
  return make(op, bits, {none, none, none}, immediate);
}

Index Expressions::unary(Op op, unsigned bits, Index operand, std::int64_t immediate) {
  return make(op, bits, {operand, none, none}, immediate);
}

Index Expressions::binary(Op op, Index left, Index right) {
  unsigned bits = nodes[left].bits;
  if (op == Op::Mul && nodes[right].op == Op::Constant && nodes[right].immediate == 1)
    return left;
  if (op != Op::Add || bits != 64)
    return make(op, bits, {left, right, none});
  // With the constant outermost, the fields of one object are seen to share their base.
  auto [leftRest, leftConstant] = splitConstant(left);
  auto [rightRest, rightConstant] = splitConstant(right);
  Index rest = leftRest == none    ? rightRest
               : rightRest == none ? leftRest
                                   : make(Op::Add, 64, {leftRest, rightRest, none});
  auto sum = static_cast<std::int64_t>(std::uint64_t(leftConstant) + rightConstant);
  if (rest == none)
    return constant(sum);
  return sum ? make(Op::Add, 64, {rest, constant(sum), none}) : rest;
}

std::pair<Index, std::int64_t> Expressions::splitConstant(Index index) const {
  const bundle::Node &node = nodes[index];
  if (node.op == Op::Constant)
    return {none, node.immediate};
  if (node.op == Op::Add && nodes[node.operands[1]].op == Op::Constant)
    return {node.operands[0], nodes[node.operands[1]].immediate};
  return {index, 0};
}

Index Expressions::compare(Predicate predicate, Index left, Index right) {
  return make(Op::Compare, 1, {left, right, none}, static_cast<int>(predicate));
}

Index Expressions::resize(Index value, unsigned bits, bool isSigned) {
  if (nodes[value].bits == bits)
    return value;
  return unary(nodes[value].bits > bits ? Op::Trunc : isSigned ? Op::SExt : Op::ZExt, bits, value);
}

std::optional<Index> Expressions::translateLeaf(const Value &value) {
  unsigned bits = nodeBits(value.getType());
  if (!bits)
    return std::nullopt;
  if (const auto *integer = dyn_cast<ConstantInt>(&value))
    return constant(integer->getSExtValue(), bits);
  if (const auto *real = dyn_cast<ConstantFP>(&value))
    return constant(real->getValueAPF().bitcastToAPInt().getSExtValue(), bits);
  if (isa<ConstantPointerNull>(value))
    return constant(0);
  if (isPseudo(&value, Pseudo::Uniform))
    return constantArgument(&value);
  return std::nullopt;
}

std::optional<Index> Expressions::translate(const Instruction &instruction,
                                            function_ref<Index(Value *)> operandNode) {
  unsigned bits = nodeBits(instruction.getType());
  if (!bits || !all_of(instruction.operands(), [](Value *v) { return nodeBits(v->getType()); }))
    return std::nullopt;
  auto operand = [&](unsigned index) { return operandNode(instruction.getOperand(index)); };

  if (const auto *comparison = dyn_cast<ICmpInst>(&instruction))
    return make(Op::Compare, 1, {operand(0), operand(1), none},
                static_cast<int>(predicateOf(comparison->getPredicate())));
  if (isa<PtrToIntInst, IntToPtrInst, BitCastInst, FreezeInst>(instruction))
    return resize(operand(0), bits, /*isSigned=*/false);
  if (isPseudo(&instruction, Pseudo::Builtin))
    return operand(2);
  if (isPseudo(&instruction, Pseudo::Trips))
    return make(Op::Trips, 64, {operand(0), operand(1), operand(2)},
                constantArgument(&instruction, 3));
  if (const auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction);
      intrinsic && intrinsic->getIntrinsicID() == Intrinsic::abs) {
    Index value = operand(0);
    return binary(Op::SMax, value, binary(Op::Sub, constant(0, bits), value));
  }
  std::optional<Op> op = opOf(instruction);
  if (!op)
    return std::nullopt;
  std::array<Index, 3> operands{none, none, none};
  for (unsigned index = 0; index < bundle::operandCount(*op); ++index)
    operands[index] = operand(index);
  return op == Op::Add ? binary(Op::Add, operands[0], operands[1]) : make(*op, bits, operands);
}

} // namespace tornado
