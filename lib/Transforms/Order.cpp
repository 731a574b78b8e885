#include "Order.h"

#include "tornado/Analysis/LlvmVersions.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>

#include <cmath>

using namespace llvm;

namespace tornado {
namespace {

bool assumes(const Function &function, const char *attribute) {
  return function.getFnAttribute(attribute).getValueAsBool();
}

/// Gives the mirror's value after a member that brings in something new. `old` is the one before.
using MirrorStep =
    function_ref<Value *(IRBuilder<> &, Instruction &member, Use &fresh, Value *old)>;

/// A real mirror follows the chain's changes of precision, and an integer keeps its type.
PHINode *mirrorChain(const ValueSet &chain, Value *first, MirrorStep step) {
  bool isReal = first->getType()->isFloatingPointTy();
  auto inChain = [&](Value *value) { return chain.contains(value); };
  DenseMap<Value *, Value *> mirrors;
  SmallVector<Instruction *> merges;
  for (Value *value : chain) {
    auto *member = cast<Instruction>(value);
    auto operands = drop_begin(member->operands(), isa<SelectInst>(member));
    IRBuilder<> builder(member);
    if (isa<PHINode>(member) || count_if(operands, inChain) > 1) {
      Instruction *merge = merges.emplace_back(cloneWithoutFlags(*member));
      merge->mutateType(isReal ? member->getType() : first->getType());
      mirrors[member] = builder.Insert(merge);
      continue;
    }
    Value *old = mirrors.at(*find_if(operands, inChain));
    if (isa<CastInst, UnaryOperator>(member))
      mirrors[member] = isReal ? builder.CreateFPCast(old, member->getType()) : old;
    else
      mirrors[member] = step(builder, *member, *find_if_not(operands, inChain), old);
  }
  for (Instruction *merge : merges)
    for (Use &operand : drop_begin(merge->operands(), isa<SelectInst>(merge)))
      operand.set(inChain(operand) ? mirrors.at(operand) : first);
  return cast<PHINode>(mirrors.at(chain[0]));
}

/// The size of a factor if that is on one side of 1, and otherwise 1.
Value *emitSizeBeyondOne(IRBuilder<> &builder, Value *factor, bool isAbove) {
  return builder.CreateBinaryIntrinsic(isAbove ? Intrinsic::maxnum : Intrinsic::minnum,
                                       builder.CreateUnaryIntrinsic(Intrinsic::fabs, factor),
                                       ConstantFP::get(factor->getType(), 1));
}

PHINode *mirrorFactors(const Accumulation &product, Value *first, bool grows) {
  return mirrorChain(product.chain, first,
                     [&](IRBuilder<> &builder, Instruction &member, Use &factor, Value *old) {
                       if (member.getOpcode() == Instruction::FDiv)
                         return builder.CreateFDiv(old, emitSizeBeyondOne(builder, factor, !grows));
                       return builder.CreateFMul(old, grows ? emitGrowth(builder, factor)
                                                            : emitDecay(builder, factor));
                     });
}

} // namespace

Extreme describeExtreme(ArrayRef<Improvement> improvements, ArrayRef<CmpInst::Predicate> followed) {
  const Function &function = *improvements[0].taker->getFunction();
  bool hasNaNs = !assumes(function, "no-nans-fp-math"),
       hasSigns = !assumes(function, "no-signed-zeros-fp-math");
  // `fmin` and `fmax` have no predicate. They skip a NaN, and C lets them return either zero.
  std::set<std::pair<std::optional<CmpInst::Predicate>, NaNTest>> rules;
  for (CmpInst::Predicate predicate : followed)
    rules.emplace(predicate, NaNTest::None);
  for (const Improvement &improvement : improvements)
    rules.emplace(improvement.predicate, improvement.nanTest);
  bool isUnordered = any_of(rules, [](auto rule) {
    return rule.second != NaNTest::None || (rule.first && CmpInst::isUnordered(*rule.first));
  });

  Extreme extreme{.isIrregular = (hasNaNs || hasSigns) &&
                                 (rules.size() > 1 || rules.begin()->second == NaNTest::OfBest)};
  for (const Improvement &improvement : improvements) {
    KnownFPClass known = computeKnownFPClass(improvement.candidate, function.getDataLayout());
    extreme.takesNaN |= hasNaNs && isUnordered && !known.isKnownNeverNaN();
    extreme.ordersZeros |= hasSigns && improvement.predicate && !known.isKnownNeverNegZero();
  }
  return extreme;
}

Value *emitOrderTest(const Improvement &improvement, bundle::Operator op, Extreme extreme) {
  IRBuilder<> builder(improvement.taker);
  SmallVector<Value *> tests;
  if (extreme.takesNaN)
    tests.push_back(builder.createIsFPClass(improvement.candidate, fcNan));
  if (extreme.isIrregular)
    tests.push_back(builder.createIsFPClass(improvement.best, fcNan | fcNegZero));
  // A zero that has been beaten is no part of the result.
  if (extreme.ordersZeros)
    tests.push_back(builder.CreateAnd(
        builder.createIsFPClass(improvement.candidate, fcNegZero),
        builder.CreateFCmp(op == bundle::Operator::SMin ? CmpInst::FCMP_UGE : CmpInst::FCMP_ULE,
                           improvement.best, ConstantFP::getZero(improvement.best->getType()))));
  return builder.CreateOr(tests);
}

bool mindsOverflow(const Function &function) { return !assumes(function, "no-infs-fp-math"); }

PHINode *mirrorTaking(const Accumulation &extreme, Value *mark, bool onlyNaNs) {
  return mirrorChain(extreme.chain, Constant::getNullValue(mark->getType()),
                     [&](IRBuilder<> &builder, Instruction &member, Use &candidate, Value *old) {
                       auto *selection = dyn_cast<SelectInst>(&member);
                       if (!selection)
                         return old;
                       Value *taken =
                           onlyNaNs ? builder.CreateSelect(
                                          builder.CreateFCmpUNE(candidate, candidate), mark, old)
                                    : mark;
                       bool ifTrue = candidate.getOperandNo() == 1;
                       return builder.CreateSelect(selection->getCondition(), ifTrue ? taken : old,
                                                   ifTrue ? old : taken);
                     });
}

PHINode *mirrorScaled(const Accumulation &sum, Value *first) {
  return mirrorChain(
      sum.chain, first, [&](IRBuilder<> &builder, Instruction &member, Use &fresh, Value *old) {
        Value *term = fresh;
        // A product with a second use would no longer be contracted with the sum.
        if (isa<CallInst>(member))
          term = builder.CreateFMul(member.getOperand(0), member.getOperand(1));
        else if (auto *product = dyn_cast<Instruction>(term);
                 product && product->getOpcode() == Instruction::FMul)
          term = builder.Insert(product->clone());
        term = emitScaling(builder, term, first->getType());
        return member.getOpcode() == Instruction::FSub ? builder.CreateFSub(old, term)
                                                       : builder.CreateFAdd(old, term);
      });
}

PHINode *mirrorGrowth(const Accumulation &product, Value *first) {
  return mirrorFactors(product, first, /*grows=*/true);
}

PHINode *mirrorDecay(const Accumulation &product, Value *first) {
  return mirrorFactors(product, first, /*grows=*/false);
}

Value *emitScaling(IRBuilder<> &builder, Value *value, Type *type, bool isUp) {
  int bits = isUp ? sumScaleBits(type) : -sumScaleBits(type);
  return builder.CreateFMul(value, ConstantFP::get(value->getType(), std::ldexp(1, bits)));
}

Value *emitGrowth(IRBuilder<> &builder, Value *factor) {
  return emitSizeBeyondOne(builder, factor, /*isAbove=*/true);
}

/// A zero loses no digits, so it only shows that not all factors are large.
Value *emitDecay(IRBuilder<> &builder, Value *factor) {
  Value *isZero = builder.CreateFCmpOEQ(factor, ConstantFP::getZero(factor->getType()));
  return builder.CreateSelect(isZero, ConstantFP::get(factor->getType(), 0.5),
                              emitSizeBeyondOne(builder, factor, /*isAbove=*/false));
}

void checkSharedExtremes(const LoopCode &code, Function &copy) {
  std::multimap<Index, Instruction *> loads;
  SmallVector<std::pair<Index, StoreInst *>> stores;
  for (Instruction &instruction : instructions(copy)) {
    std::optional<Index> tag = tagOf(&instruction, Tag::Access);
    if (!tag || code.kernel.accesses[*tag].kind != bundle::Access::Kind::Accumulate ||
        !isIdempotent(code.kernel.accesses[*tag].accumulation) ||
        !getLoadStoreType(&instruction)->isFloatingPointTy())
      continue;
    if (auto *store = dyn_cast<StoreInst>(&instruction))
      stores.emplace_back(*tag, store);
    else
      loads.emplace(*tag, &instruction);
  }
  // Only updates of one array by one operator can be atomic together.
  MapVector<std::pair<Index, unsigned>, std::vector<Improvement>> groups;
  for (auto [tag, store] : stores)
    for (auto [same, load] : make_range(loads.equal_range(tag)))
      if (std::optional<Accumulation> found = matchStoredAccumulation(*load, *store))
        append_range(groups[{code.kernel.accesses[tag].array, unsigned(found->op)}],
                     found->improvements);

  for (const auto &[key, improvements] : groups)
    if (Extreme extreme = describeExtreme(improvements); extreme.showsOrder())
      for (const Improvement &improvement : improvements) {
        Value *shows = emitOrderTest(improvement, bundle::Operator(key.second), extreme);
        IRBuilder<> builder(improvement.taker);
        createPseudo(builder, Pseudo::FailIfShared, builder.getVoidTy(),
                     {builder.getInt32(key.first), shows});
      }
}

} // namespace tornado
