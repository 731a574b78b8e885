#include "tornado/Analysis/Accumulation.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/KnownBits.h>

using namespace llvm;
using namespace llvm::PatternMatch;
using Operation = tornado::bundle::Operator;

namespace tornado {
namespace {

bool isSelectionArm(const Use &use) {
  return isa<SelectInst>(use.getUser()) && use.getOperandNo() > 0;
}

/// `select(a, b, false)` and `select(a, true, b)`, with the chain as either operand.
bool isLogicalSelect(const Value *value) {
  return isa<SelectInst>(value) && match(value, m_CombineOr(m_LogicalAnd(), m_LogicalOr()));
}

void addConditions(Value *condition, bool truth, Conditions &conditions) {
  Value *left = nullptr, *right = nullptr;
  if (match(condition, m_Not(m_Value(left))))
    return addConditions(left, !truth, conditions);
  if (!(truth ? match(condition, m_LogicalAnd(m_Value(left), m_Value(right)))
              : match(condition, m_LogicalOr(m_Value(left), m_Value(right))))) {
    conditions.insert({condition, truth});
    return;
  }
  addConditions(left, truth, conditions);
  addConditions(right, truth, conditions);
}

/// Adds the conditions of the selections that choose between `value` and `old`.
void addEnclosingConditions(Value *value, Value *old, Conditions &conditions) {
  for (SelectInst *outer;
       value->hasOneUse() && (outer = dyn_cast<SelectInst>(value->user_back())) &&
       outer->getParent() == cast<Instruction>(value)->getParent();
       value = outer) {
    bool truth = outer->getTrueValue() == value;
    if (outer->getOperand(truth ? 2 : 1) != old)
      return;
    addConditions(outer->getCondition(), truth, conditions);
  }
}

/// A selection between one value of a chain and a new one.
struct Choice {
  Value *fresh, *old;
  Conditions conditions;
};

std::optional<Choice> asChoice(SelectInst &selection, const ValueSet &chain) {
  bool truth = chain.contains(selection.getFalseValue());
  if (truth == chain.contains(selection.getTrueValue()))
    return std::nullopt;
  Choice choice{selection.getOperand(truth ? 1 : 2), selection.getOperand(truth ? 2 : 1), {}};
  addConditions(selection.getCondition(), truth, choice.conditions);
  addEnclosingConditions(&selection, choice.old, choice.conditions);
  return choice;
}

/// The value that is NaN just when `test` has this truth value, or null.
Value *nanTestedBy(Value *test, bool truth) {
  auto *comparison = dyn_cast<FCmpInst>(test);
  return comparison &&
                 comparison->getPredicate() == (truth ? CmpInst::FCMP_UNO : CmpInst::FCMP_ORD) &&
                 match(comparison->getOperand(1), m_NonNaN())
             ? comparison->getOperand(0)
             : nullptr;
}

/// The optimiser tests a number for NaN before its sign is changed.
Value *withoutSignChanges(Value *value) {
  Value *operand = nullptr;
  return match(value, m_CombineOr(m_FNeg(m_Value(operand)), m_FAbs(m_Value(operand))))
             ? withoutSignChanges(operand)
             : value;
}

/// Leaves only the comparison with the old value, of one that a test for NaN is joined to.
NaNTest separateNaNTest(Choice &choice) {
  for (auto [condition, truth] : to_vector(choice.conditions)) {
    if (nanTestedBy(condition, !truth) == choice.old) {
      choice.conditions.erase({condition, truth});
      return NaNTest::OfBest;
    }
    Conditions failing;
    addConditions(condition, !truth, failing);
    if (failing.size() != 2)
      continue;
    auto test = *failing.begin(), other = *failing.rbegin();
    if (!nanTestedBy(test.first, !test.second))
      std::swap(test, other);
    Value *tested = nanTestedBy(test.first, !test.second);
    auto *comparison = dyn_cast<FCmpInst>(other.first);
    bool testsFresh = tested && withoutSignChanges(tested) == withoutSignChanges(choice.fresh);
    if ((!testsFresh && tested != choice.old) || !comparison ||
        !is_contained(comparison->operands(), choice.old))
      continue;
    choice.conditions.erase({condition, truth});
    choice.conditions.insert({comparison, !other.second});
    return testsFresh ? NaNTest::OfCandidate : NaNTest::OfBest;
  }
  return NaNTest::None;
}

/// The predicate of `candidate ? old`, if the test compares these.
std::optional<CmpInst::Predicate> orientedPredicate(Value *test, bool truth, Value *candidate,
                                                    Value *old) {
  auto *comparison = dyn_cast<CmpInst>(test);
  if (!comparison)
    return std::nullopt;
  CmpInst::Predicate predicate =
      truth ? comparison->getPredicate() : comparison->getInversePredicate();
  auto compares = [&](Value *first, Value *second) {
    return (first == candidate && second == old) ||
           (match(candidate, m_FPTrunc(m_Specific(first))) &&
            match(second, m_FPExt(m_Specific(old))));
  };
  if (compares(comparison->getOperand(0), comparison->getOperand(1)))
    return predicate;
  if (compares(comparison->getOperand(1), comparison->getOperand(0)))
    return CmpInst::getSwappedPredicate(predicate);
  return std::nullopt;
}

std::optional<Operation> extremumOf(CmpInst::Predicate predicate) {
  switch (CmpInst::getStrictPredicate(predicate)) {
  case CmpInst::ICMP_SLT:
  case CmpInst::FCMP_OLT:
  case CmpInst::FCMP_ULT:
    return Operation::SMin;
  case CmpInst::ICMP_SGT:
  case CmpInst::FCMP_OGT:
  case CmpInst::FCMP_UGT:
    return Operation::SMax;
  case CmpInst::ICMP_ULT:
    return Operation::UMin;
  case CmpInst::ICMP_UGT:
    return Operation::UMax;
  default:
    return std::nullopt;
  }
}

/// The operator of `if (candidate < old) take candidate`, given that `test` has this truth value.
std::optional<Operation> extremumTestedBy(Value *test, bool truth, Value *candidate, Value *old) {
  std::optional<CmpInst::Predicate> predicate = orientedPredicate(test, truth, candidate, old);
  return predicate ? extremumOf(*predicate) : std::nullopt;
}

/// The operator that an instruction applies to the operand with this number.
std::optional<Operation> operatorOf(const Instruction &instruction, unsigned operand) {
  if (const auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction)) {
    Intrinsic::ID id = intrinsic->getIntrinsicID();
    if (const auto *extremum = dyn_cast<MinMaxIntrinsic>(intrinsic))
      return extremumOf(extremum->getPredicate());
    if (id == Intrinsic::minnum || id == Intrinsic::maxnum)
      return id == Intrinsic::minnum ? Operation::SMin : Operation::SMax;
    return id == Intrinsic::fma && operand == 2 ? std::optional(Operation::Add) : std::nullopt;
  }
  if (isLogicalSelect(&instruction))
    return match(&instruction, m_LogicalAnd()) ? Operation::And : Operation::Or;
  // The optimiser turns `x * (c ? -1 : 1)` into `c ? -x : x`.
  if (isa<UnaryOperator>(instruction) || match(&instruction, m_Neg(m_Value())))
    return Operation::Mul;
  switch (instruction.getOpcode()) {
  case Instruction::Sub:
  case Instruction::FSub:
    return operand == 0 ? std::optional(Operation::Add) : std::nullopt;
  case Instruction::Add:
  case Instruction::FAdd:
    return Operation::Add;
  case Instruction::Shl:
  case Instruction::FDiv:
    return operand == 0 ? std::optional(Operation::Mul) : std::nullopt;
  case Instruction::Mul:
  case Instruction::FMul:
    return Operation::Mul;
  case Instruction::And:
    return Operation::And;
  case Instruction::Or:
    return Operation::Or;
  case Instruction::Xor:
    return Operation::Xor;
  default:
    return std::nullopt;
  }
}

class Matcher {
public:
  explicit Matcher(const Update &update) : update(update) {}

  std::optional<Accumulation> run() {
    if (!collectChain() || !chain.contains(update.after))
      return std::nullopt;
    for (Value *member : drop_begin(chain))
      if (!checkMember(*cast<Instruction>(member)))
        return std::nullopt;
    if (!op || !all_of(tests, [&](Value *test) { return checkTestUses(test); }))
      return std::nullopt;
    // Sums and products survive any detour through a wider integer.
    if (resizesIntegers && *op >= Operation::SMin && !narrowExtremum())
      return std::nullopt;
    if (!tests.empty() && *op < Operation::SMin)
      return std::nullopt;
    result.op = *op;
    return std::move(result);
  }

private:
  bool collectChain() {
    chain.insert(update.before);
    for (std::size_t next = 0; next < chain.size(); ++next)
      for (const Use &use : chain[next]->uses()) {
        auto *user = cast<Instruction>(use.getUser());
        if (update.isSink(use)) {
          if (!update.isWatched && chain[next] != update.after && chain[next] != update.before)
            return false;
        } else if (isa<CmpInst>(user)) {
          tests.insert(user);
        } else if (isa<PHINode, FPExtInst, FPTruncInst, SExtInst, ZExtInst, TruncInst>(user) ||
                   isSelectionArm(use) || operatorOf(*user, use.getOperandNo())) {
          chain.insert(user);
        } else {
          return false;
        }
      }
    return true;
  }

  /// C compares a `char` as an `int`. That is its own minimum if all candidates fit it.
  bool narrowExtremum() {
    bool isSigned = any_of(chain, IsaPred<SExtInst>);
    if ((isSigned && (any_of(chain, IsaPred<ZExtInst>) || *op >= Operation::UMin)) ||
        !result.followers.empty())
      return false;
    if (!isSigned && *op < Operation::UMin)
      op = op == Operation::SMin ? Operation::UMin : Operation::UMax;
    const DataLayout &layout = cast<Instruction>(update.before)->getDataLayout();
    return all_of(result.improvements, [&](const Improvement &improvement) {
      unsigned bits = isSigned
                          ? ComputeMaxSignificantBits(improvement.candidate, layout)
                          : computeKnownBits(improvement.candidate, layout).countMaxActiveBits();
      return improvement.candidate->getType() != update.before->getType() &&
             bits <= update.before->getType()->getIntegerBitWidth();
    });
  }

  bool agree(std::optional<Operation> found) {
    if (!found || (op && op != found))
      return false;
    op = found;
    return true;
  }

  bool checkMember(Instruction &member) {
    auto inChain = [&](Value *value) { return chain.contains(value); };
    if (isa<PHINode>(member))
      return all_of(member.operands(), inChain);
    if (isa<CastInst>(member)) {
      resizesIntegers |= member.getType()->isIntegerTy();
      return member.getType()->getScalarSizeInBits() >=
             update.before->getType()->getScalarSizeInBits();
    }
    if (auto *selection = dyn_cast<SelectInst>(&member); selection && !isLogicalSelect(selection))
      return !inChain(selection->getCondition()) && checkSelection(*selection);
    if (count_if(member.operands(), inChain) != 1)
      return false;
    unsigned operand = find_if(member.operands(), inChain)->getOperandNo();
    if (!agree(operatorOf(member, operand)))
      return false;
    if (*op >= Operation::SMin) {
      Improvement &improvement =
          result.improvements.emplace_back(Improvement{member.getParent(),
                                                       member.getOperand(1 - operand),
                                                       member.getOperand(operand),
                                                       {},
                                                       &member});
      addEnclosingConditions(&member, improvement.best, improvement.guards);
    }
    return true;
  }

  bool checkSelection(SelectInst &selection) {
    std::optional<Choice> choice = asChoice(selection, chain);
    if (!choice)
      return true;
    NaNTest nanTest = separateNaNTest(*choice);
    for (auto condition : choice->conditions)
      if (tests.contains(condition.first) &&
          agree(extremumTestedBy(condition.first, condition.second, choice->fresh, choice->old))) {
        choice->conditions.erase(condition);
        result.improvements.push_back(
            {selection.getParent(), choice->fresh, choice->old, choice->conditions, &selection,
             orientedPredicate(condition.first, condition.second, choice->fresh, choice->old),
             nanTest});
        return none_of(choice->conditions, [&](auto other) { return dependsOnTest(other.first); });
      }
    return false;
  }

  bool dependsOnTest(Value *condition) const {
    auto *logic = dyn_cast<Instruction>(condition);
    return tests.contains(condition) ||
           (logic && isa<BinaryOperator, SelectInst>(logic) && logic->getType()->isIntegerTy(1) &&
            any_of(logic->operands(), [&](Value *operand) { return dependsOnTest(operand); }));
  }

  /// A comparison with the best value may only decide the update that it guards, and followers.
  bool checkTestUses(Value *test) {
    return all_of(test->uses(), [&](const Use &use) {
      auto *user = cast<Instruction>(use.getUser());
      if (match(user, m_CombineOr(m_Not(m_Value()), m_CombineOr(m_LogicalAnd(), m_LogicalOr()))))
        return checkTestUses(user);
      auto *selection = dyn_cast<SelectInst>(user);
      if (!selection || use.getOperandNo() != 0)
        return false;
      if (!chain.contains(selection))
        return result.followers.insert(selection), true;
      return leadsToImprovement(*selection);
    });
  }

  /// Whether a selection that a test decides is an improvement, or only encloses one.
  bool leadsToImprovement(SelectInst &selection) const {
    if (asChoice(selection, chain))
      return true;
    for (unsigned arm : {1, 2})
      if (auto *inner = dyn_cast<SelectInst>(selection.getOperand(arm));
          inner && inner->hasOneUse() && inner->getParent() == selection.getParent() &&
          is_contained(inner->operands(), selection.getOperand(3 - arm)))
        return leadsToImprovement(*inner);
    return false;
  }

  const Update &update;
  Accumulation result{};
  ValueSet &chain = result.chain;
  ValueSet tests;
  std::optional<Operation> op;
  bool resizesIntegers = false;
};

/// `if (value < element) element = value;`
std::optional<Accumulation> matchGuardedStore(Instruction &load, StoreInst &store) {
  BasicBlock *block = store.getParent(), *from = block->getSinglePredecessor();
  auto *branch = from ? cast<BranchInst>(from->getTerminator()) : nullptr;
  if (!branch || !branch->isConditional() || !branch->getCondition()->hasOneUse() ||
      !load.hasOneUse() || !block->getSingleSuccessor() ||
      !block->getSingleSuccessor()->phis().empty() ||
      !is_contained(branch->successors(), block->getSingleSuccessor()) ||
      count_if(*block, std::mem_fn(&Instruction::mayHaveSideEffects)) != 1)
    return std::nullopt;
  std::optional<CmpInst::Predicate> predicate = orientedPredicate(
      branch->getCondition(), branch->getSuccessor(0) == block, store.getValueOperand(), &load);
  std::optional<Operation> op = predicate ? extremumOf(*predicate) : std::nullopt;
  if (!op)
    return std::nullopt;
  // In another precision, the comparison has what the store narrows.
  auto *test = cast<CmpInst>(branch->getCondition());
  unsigned side =
      match(test->getOperand(0), m_CombineOr(m_Specific(&load), m_FPExt(m_Specific(&load))));
  return Accumulation{
      *op,
      {},
      {{from, test->getOperand(side), test->getOperand(1 - side), {}, branch, predicate}},
      {}};
}

} // namespace

std::optional<Accumulation> matchStoredAccumulation(Instruction &load, StoreInst &store) {
  std::optional<Accumulation> found = matchAccumulation(
      {&load, store.getValueOperand(), [&](const Use &use) { return use.getUser() == &store; }});
  return found && found->followers.empty() ? found : matchGuardedStore(load, store);
}

std::optional<Accumulation> matchAccumulation(const Update &update) {
  return Matcher(update).run();
}

ValueSet passThroughChain(const Update &update) {
  ValueSet chain;
  chain.insert(update.before);
  for (std::size_t next = 0; next < chain.size(); ++next)
    for (const Use &use : chain[next]->uses())
      if (!update.isSink(use) && (isa<PHINode>(use.getUser()) || isSelectionArm(use)))
        chain.insert(use.getUser());

  // What does not lead to the end of the iteration is a use of the value, not a way round.
  ValueSet leading;
  leading.insert(update.before);
  if (chain.contains(update.after))
    leading.insert(update.after);
  for (std::size_t next = 1; next < leading.size(); ++next)
    for (const Use &use : cast<User>(leading[next])->operands())
      if (chain.contains(use.get()) && (isa<PHINode>(use.getUser()) || isSelectionArm(use)))
        leading.insert(use.get());
  return leading;
}

SmallVector<Use *> realUses(const Update &update, const ValueSet &chain) {
  SmallVector<Use *> uses;
  for (Value *member : chain)
    for (Use &use : member->uses()) {
      bool passesOn = chain.contains(use.getUser()) && use.getUser() != update.before &&
                      (isa<PHINode>(use.getUser()) || use.getOperandNo() > 0);
      if (!passesOn && !update.isSink(use))
        uses.push_back(&use);
    }
  return uses;
}

/// For a selection in `chain` that takes a new value when `improvement` does.
static std::optional<CmpInst::Predicate> followedPredicate(SelectInst &selection,
                                                           const ValueSet &chain,
                                                           const Improvement &improvement,
                                                           Operation op) {
  std::optional<Choice> choice = asChoice(selection, chain);
  if (!choice || selection.getParent() != improvement.block)
    return std::nullopt;
  for (auto condition : choice->conditions) {
    std::optional<CmpInst::Predicate> predicate = orientedPredicate(
        condition.first, condition.second, improvement.candidate, improvement.best);
    // A comparison in another precision does not order ties as the key does.
    if (!predicate || extremumOf(*predicate) != op ||
        !is_contained(cast<User>(condition.first)->operands(), improvement.best))
      continue;
    choice->conditions.erase(condition);
    if (choice->conditions != improvement.guards)
      return std::nullopt;
    return predicate;
  }
  return std::nullopt;
}

std::optional<std::vector<CmpInst::Predicate>> matchFollower(const Update &update,
                                                             const Accumulation &extreme) {
  ValueSet chain = passThroughChain(update);
  std::vector<CmpInst::Predicate> predicates;
  SmallPtrSet<const Improvement *, 4> followed;
  for (Value *member : drop_begin(chain)) {
    auto *selection = dyn_cast<SelectInst>(member);
    if (all_of(drop_begin(cast<User>(member)->operands(), selection != nullptr),
               [&](Value *operand) { return chain.contains(operand); }))
      continue;
    std::optional<CmpInst::Predicate> predicate;
    auto improvement = find_if(extreme.improvements, [&](const Improvement &candidate) {
      return selection && (predicate = followedPredicate(*selection, chain, candidate, extreme.op));
    });
    if (!predicate)
      return std::nullopt;
    predicates.push_back(*predicate);
    followed.insert(&*improvement);
  }
  if (followed.size() != extreme.improvements.size() || !realUses(update, chain).empty())
    return std::nullopt;
  return predicates;
}

} // namespace tornado
