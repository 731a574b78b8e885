#include "EntryValues.h"

#include "tornado/Analysis/LlvmVersions.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/Dominators.h>

using namespace llvm;
using tornado::bundle::none;
using tornado::bundle::Predicate;

namespace tornado {

Index EntryValues::join(Op op, Index a, Index b) {
  return a == none ? b : b == none ? a : nodes.binary(op, a, b);
}

Index EntryValues::nodeOf(Value *value) {
  if (auto found = known.find(value); found != known.end())
    return found->second;
  Index node = nodes.translateLeaf(*value).value_or(none);
  if (auto *argument = dyn_cast<Argument>(value))
    node = nodes.leaf(Op::ObjectAddress, 64, argument->getArgNo());
  if (auto *global = dyn_cast<GlobalObject>(value); global && names.has(*global)) {
    node = nodes.leaf(Op::GlobalAddress, 64, std::ssize(globals));
    globals.push_back(global);
  }
  if (auto *constant = dyn_cast<ConstantExpr>(value); constant && isa<GEPOperator>(constant))
    node = addressOf(*cast<GEPOperator>(constant));
  return isa<Instruction>(value) ? none : known[value] = node;
}

Index EntryValues::addressOf(GEPOperator &address) {
  OffsetTerms terms;
  APInt constant(64, 0);
  if (any_of(address.operands(), [&](Value *operand) { return nodeOf(operand) == none; }) ||
      !address.collectOffset(layout, 64, terms, constant))
    return none;
  Index node = nodes.binary(Op::Add, nodeOf(address.getPointerOperand()),
                            nodes.constant(constant.getSExtValue()));
  for (auto &[index, scale] : terms)
    node = nodes.binary(Op::Add, node,
                        nodes.binary(Op::Mul, nodes.resize(nodeOf(index), 64, true),
                                     nodes.constant(scale.getSExtValue())));
  return node;
}

Index EntryValues::define(Instruction &instruction) {
  auto *call = dyn_cast<IntrinsicInst>(&instruction);
  unsigned bits = nodeBits(instruction.getType());
  // Another thread, process or signal handler may change what such a load gives.
  if (!bits || instruction.isAtomic() || instruction.isVolatile() ||
      isa<PHINode, AllocaInst>(instruction) || (isa<CallBase>(instruction) && !call) ||
      any_of(call ? call->args() : instruction.operands(),
             [&](Value *operand) { return nodeOf(operand) == none; }))
    return none;
  Index node = none;
  if (isa<LoadInst>(instruction))
    node = bits % 8 ? none : nodes.unary(Op::Load, bits, nodeOf(instruction.getOperand(0)));
  else if (auto *address = dyn_cast<GEPOperator>(&instruction))
    node = addressOf(*address);
  else if (call && call->getIntrinsicID() == Intrinsic::threadlocal_address)
    node = nodeOf(call->getArgOperand(0));
  // The host compiler may round otherwise, by contracting.
  else if (!instruction.getType()->isFloatingPointTy() || isa<CastInst>(instruction))
    node = nodes.translate(instruction, [&](Value *operand) { return nodeOf(operand); })
               .value_or(none);
  return known[&instruction] = node != none && nodes.traits(node).isUniform() ? node : none;
}

Index EntryValues::nodeOf(const SCEV *expression) {
  if (isa<SCEVCouldNotCompute, SCEVAddRecExpr, SCEVVScale>(expression) ||
      !nodeBits(expression->getType()))
    return none;
  if (const auto *unknown = dyn_cast<SCEVUnknown>(expression))
    return nodeOf(unknown->getValue());
  if (const auto *constant = dyn_cast<SCEVConstant>(expression))
    return nodeOf(constant->getValue());
  static const DenseMap<unsigned, Op> operations{
      {scAddExpr, Op::Add},   {scMulExpr, Op::Mul},
      {scUDivExpr, Op::UDiv}, {scSMinExpr, Op::SMin},
      {scSMaxExpr, Op::SMax}, {scUMinExpr, Op::UMin},
      {scUMaxExpr, Op::UMax}, {scSequentialUMinExpr, Op::UMin}};
  Index node = none;
  for (const SCEV *part : expression->operands()) {
    Index operand = nodeOf(part);
    if (operand == none)
      return none;
    node = isa<SCEVCastExpr>(expression)
               ? nodes.resize(operand, nodeBits(expression->getType()),
                              isa<SCEVSignExtendExpr>(expression))
               : join(operations.lookup(expression->getSCEVType()), node, operand);
  }
  return nodes.traits(node).isUniform() ? node : none;
}

Index EntryValues::extreme(const Strided &values, Op which) {
  Index node = values.start, zero = nodes.constant(0);
  for (auto [stride, count] : values.repeats) {
    Index steps =
        nodes.binary(Op::Sub, nodes.binary(Op::UMax, count, nodes.constant(1)), nodes.constant(1));
    node = nodes.binary(Op::Add, node,
                        nodes.binary(Op::Mul, nodes.binary(which, stride, zero), steps));
  }
  return node;
}

std::optional<Strided> EntryValues::stridesOf(Value *value, BasicBlock *block) {
  if (Index node = nodeOf(value); node != none)
    return Strided{nodes.resize(node, 64, false)};
  if (!nodeBits(value->getType()))
    return std::nullopt;
  const SCEV *expression = analyses.evolution.getSCEV(value);
  return nodeBits(value->getType()) == 64 ? describe(expression, block)
                                          : describeExtension(expression, false, block);
}

std::optional<Strided> EntryValues::offsetsOf(Value *address, Value *base, BasicBlock *block) {
  ScalarEvolution &evolution = analyses.evolution;
  const SCEV *expression = evolution.getSCEV(address);
  if (evolution.getPointerBase(expression) != evolution.getSCEV(base))
    return std::nullopt;
  return describe(evolution.removePointerBase(expression), block);
}

/// A value narrower than 64 bits is described up to multiples of its range.
std::optional<Strided> EntryValues::describe(const SCEV *expression, BasicBlock *block) {
  if (Index node = nodeOf(expression); node != none)
    return Strided{nodes.resize(node, 64, true)};
  if (isa<SCEVCouldNotCompute>(expression) || !nodeBits(expression->getType()))
    return std::nullopt;
  if (std::optional<Strided> shaped = describeShape(expression, block))
    return shaped;
  constexpr unsigned widestRange = 40;
  ConstantRange range = analyses.evolution.getSignedRange(expression);
  if (expression->getType()->isPointerTy() || range.isEmptySet() ||
      range.getMinSignedBits() > widestRange)
    return std::nullopt;
  std::int64_t low = range.getSignedMin().getSExtValue(),
               high = range.getSignedMax().getSExtValue();
  return Strided{
      nodes.constant(low), {{nodes.constant(1), nodes.constant(high - low + 1)}}, std::nullopt};
}

std::optional<Strided> EntryValues::describeShape(const SCEV *expression, BasicBlock *block) {
  if (const auto *recurrence = dyn_cast<SCEVAddRecExpr>(expression))
    return describeRecurrence(*recurrence, block);
  if (isa<SCEVSignExtendExpr, SCEVZeroExtendExpr>(expression))
    return describeExtension(expression->operands()[0], isa<SCEVSignExtendExpr>(expression), block);
  if (!isa<SCEVAddExpr, SCEVMulExpr>(expression))
    return std::nullopt;

  bool isSum = isa<SCEVAddExpr>(expression);
  Strided whole{nodes.constant(!isSum)};
  for (const SCEV *operand : expression->operands()) {
    std::optional<Strided> part = describe(operand, block);
    if (!part || (!isSum && !part->repeats.empty() && !whole.repeats.empty()))
      return std::nullopt;
    for (auto [scaled, factor] : {std::pair(&whole, part->start), std::pair(&*part, whole.start)})
      for (auto &repeat : scaled->repeats)
        repeat.stride = isSum ? repeat.stride : nodes.binary(Op::Mul, repeat.stride, factor);
    append_range(whole.repeats, part->repeats);
    whole.start = nodes.binary(isSum ? Op::Add : Op::Mul, whole.start, part->start);
    whole.wraps = join(Op::Or, whole.wraps, part->wraps);
    if (!whole.exactFor || !part->exactFor || !all_of(*part->exactFor, [&](const Loop *loop) {
          return whole.exactFor->insert(loop).second;
        }))
      whole.exactFor.reset();
  }
  return whole;
}

std::optional<Strided> EntryValues::describeRecurrence(const SCEVAddRecExpr &recurrence,
                                                       BasicBlock *block) {
  ScalarEvolution &evolution = analyses.evolution;
  const Loop *loop = recurrence.getLoop();
  BasicBlock *header = loop->getHeader(), *latch = loop->getLoopLatch();
  Index step = recurrence.isAffine() ? nodeOf(recurrence.getOperand(1)) : none;
  std::optional<Strided> values =
      step == none ? std::nullopt : describe(recurrence.getStart(), block);
  if (!values)
    return std::nullopt;

  // After a test at the top, the body runs as often as the loop goes round. Otherwise, once more.
  bool followsTest = block != header && loop->contains(block) && loop->isLoopExiting(header) &&
                     !isa<SCEVCouldNotCompute>(evolution.getExitCount(loop, header));
  const SCEV *rounds = followsTest ? evolution.getExitCount(loop, header)
                                   : evolution.getSymbolicMaxBackedgeTakenCount(loop);
  if (isa<SCEVCouldNotCompute>(rounds) || !nodeBits(rounds->getType()))
    return std::nullopt;
  Index count = nodeOf(rounds);
  bool isExact = count != none && latch && loop->contains(block) &&
                 analyses.dominators.dominates(block, latch) &&
                 loop->getExitingBlock() == (followsTest ? header : latch) &&
                 (followsTest || rounds == evolution.getBackedgeTakenCount(loop));
  if (count != none)
    count = nodes.resize(count, 64, false);
  else if (std::optional<Strided> counts = describeExtension(rounds, false, block))
    count = highest(*counts), values->wraps = join(Op::Or, values->wraps, counts->wraps);
  else
    return std::nullopt;
  if (!followsTest)
    count = nodes.binary(Op::Add, nodes.binary(Op::UMin, count, nodes.constant(INT64_MAX)),
                         nodes.constant(1));
  values->repeats.push_back({nodes.resize(step, 64, true), count});
  if (!isExact || !values->exactFor || !values->exactFor->insert(loop).second)
    values->exactFor.reset();
  return values;
}

std::optional<Strided> EntryValues::describeExtension(const SCEV *narrow, bool isSigned,
                                                      BasicBlock *block) {
  unsigned bits = nodeBits(narrow->getType());
  // A maximum with 0 is what keeps the count of a triangular loop from being negative.
  if (const auto *most = dyn_cast<SCEVSMaxExpr>(narrow);
      most && most->getNumOperands() == 2 && most->getOperand(0)->isZero())
    if (std::optional<Strided> inner = describeExtension(most->getOperand(1), true, block))
      return Strided{
          nodes.constant(0),
          {{nodes.constant(1),
            nodes.binary(Op::Add, nodes.binary(Op::SMax, highest(*inner), nodes.constant(0)),
                         nodes.constant(1))}},
          std::nullopt,
          inner->wraps};
  std::optional<Strided> values = describeShape(narrow, block);
  if (!values || bits == 64)
    return values;
  std::int64_t least = isSigned ? minIntN(bits) : 0,
               most = isSigned ? maxIntN(bits) : std::int64_t(maxUIntN(bits));
  Index outside = nodes.binary(
      Op::Or, nodes.compare(Predicate::Slt, extreme(*values, Op::SMin), nodes.constant(least)),
      nodes.compare(Predicate::Sgt, highest(*values), nodes.constant(most)));
  // The extremes themselves could overflow with longer loops.
  for (auto [stride, count] : values->repeats)
    outside = nodes.binary(Op::Or, outside,
                           nodes.compare(Predicate::Ugt, count, nodes.constant(INT32_MAX)));
  values->wraps = join(Op::Or, values->wraps, outside);
  return values;
}

} // namespace tornado
