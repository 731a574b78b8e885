#include "tornado/Analysis/Accumulation.h"

#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace tornado {
namespace {

/// Works out which values a truth variable can end an iteration with, given how it starts.
class TruthFlow {
public:
  enum Outcome : unsigned { Zero = 1, One = 2, Unchanged = 4, Other = 8 };

  TruthFlow(const Update &update, const ValueSet &dependents, bool startsTrue)
      : startsTrue(startsTrue) {
    for (Value *value : dependents)
      outcomes[value] = value == update.before ? Unchanged : 0;
    for (bool changed = true; std::exchange(changed, false);)
      for (Value *value : drop_begin(dependents)) {
        unsigned found = outcomes[value] | evaluate(*cast<Instruction>(value));
        changed |= std::exchange(outcomes[value], found) != found;
      }
  }

  unsigned of(Value *value) const {
    if (auto found = outcomes.find(value); found != outcomes.end())
      return found->second;
    if (match(value, m_Zero()) || match(value, m_One()))
      return match(value, m_One()) ? One : Zero;
    Value *narrow = value;
    match(value, m_ZExt(m_Value(narrow)));
    return narrow->getType()->isIntegerTy(1) ? Zero | One : Other;
  }

  /// With `Unchanged` as the truth value that it stands for.
  unsigned truthOf(Value *value) const {
    unsigned found = of(value);
    return (found & ~Unchanged) | (found & Unchanged ? startsTrue ? One : Zero : 0);
  }

private:
  unsigned evaluate(Instruction &instruction) const {
    auto negated = [](unsigned truth) {
      return (truth & Other) | (truth & 1) << 1 | (truth & 2) >> 1;
    };
    auto truth = [&](unsigned operand) { return truthOf(instruction.getOperand(operand)); };
    if (isa<PHINode>(instruction)) {
      unsigned merged = 0;
      for (Value *incoming : instruction.operands())
        merged |= of(incoming);
      return merged;
    }
    if (auto *selection = dyn_cast<SelectInst>(&instruction))
      return (truth(0) & Other) | (truth(0) & One ? of(selection->getTrueValue()) : 0) |
             (truth(0) & Zero ? of(selection->getFalseValue()) : 0);
    if (auto *test = dyn_cast<ICmpInst>(&instruction);
        test && test->isEquality() && match(test->getOperand(1), m_Zero()))
      return test->getPredicate() == CmpInst::ICMP_NE ? truth(0) : negated(truth(0));
    // Clang reads a `bool` so.
    if (isa<TruncInst>(instruction) && instruction.getType()->isIntegerTy(1) &&
        instruction.hasNoUnsignedWrap())
      return truth(0);
    if (!instruction.getOperand(0)->getType()->isIntegerTy(1))
      return Other;
    if (isa<ZExtInst>(instruction))
      return truth(0);
    if (match(&instruction, m_Not(m_Value())))
      return negated(truth(0));
    if (!match(&instruction, m_CombineOr(m_LogicalAnd(), m_LogicalOr())))
      return Other;
    unsigned absorbing = match(&instruction, m_LogicalAnd()) ? Zero : One;
    return ((truth(0) | truth(1)) & (absorbing | Other)) | (truth(0) & truth(1));
  }

  bool startsTrue;
  DenseMap<Value *, unsigned> outcomes;
};

/// Whether the value is another variable that the same loop carries.
bool isCarriedBeside(const Value *value, const Value *carried) {
  const auto *other = dyn_cast<PHINode>(value), *own = dyn_cast<PHINode>(carried);
  return other && own && other->getParent() == own->getParent();
}

} // namespace

std::optional<Logical> matchLogical(const Update &update) {
  ValueSet dependents;
  dependents.insert(update.before);
  for (std::size_t next = 0; next < dependents.size(); ++next)
    for (const Use &use : dependents[next]->uses()) {
      if (update.isSink(use) &&
          (dependents[next] == update.before || dependents[next] == update.after))
        continue;
      if (update.isSink(use) || isCarriedBeside(use.getUser(), update.before) ||
          !isa<PHINode, SelectInst, ICmpInst, ZExtInst, TruncInst, BinaryOperator>(use.getUser()))
        return std::nullopt;
      dependents.insert(use.getUser());
    }
  TruthFlow fromFalse(update, dependents, false), fromTrue(update, dependents, true);
  if (!update.before->getType()->isIntegerTy() || !dependents.contains(update.after) ||
      ((fromFalse.of(update.after) | fromTrue.of(update.after)) & TruthFlow::Other))
    return std::nullopt;
  if (fromFalse.truthOf(update.after) == TruthFlow::Zero)
    return Logical::All;
  return fromTrue.truthOf(update.after) == TruthFlow::One ? std::optional(Logical::Any)
                                                          : std::nullopt;
}

} // namespace tornado
