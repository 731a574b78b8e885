// There are many ways to spell an order, and the optimiser adds its own. So the update is run for
// each way in which the candidates can compare with the keys, and the outcomes are checked.
#include "tornado/Analysis/Accumulation.h"

using namespace llvm;
using Operation = tornado::bundle::Operator;

namespace tornado {
namespace {

constexpr unsigned mostKeys = 3, mostConditions = 5;
/// Of a candidate to its key. They are also the bits of a floating-point predicate.
enum Relation : unsigned { Equal = 1, Greater = 2, Less = 4, Unordered = 8 };

unsigned relationsOf(CmpInst::Predicate predicate) {
  if (CmpInst::isFPPredicate(predicate))
    return predicate;
  if (ICmpInst::isEquality(predicate))
    return predicate == CmpInst::ICMP_EQ ? Equal : Less | Greater;
  return (CmpInst::isTrueWhenEqual(predicate) ? Equal : 0U) |
         (ICmpInst::isLT(predicate) || ICmpInst::isLE(predicate) ? Less : Greater);
}

class RankingMatcher {
public:
  explicit RankingMatcher(ArrayRef<Update> updates) : updates(updates) {}

  std::optional<Ranking> run() {
    if (!findKeys() || keys.size() < 2 || keys.size() > mostKeys ||
        conditions.size() > mostConditions)
      return std::nullopt;
    auto byPlace = [](const Key &a, const Key &b) { return a.phi->comesBefore(b.phi); };
    sort(keys, byPlace);
    do
      for (unsigned directions = 0; directions < 1U << keys.size(); ++directions)
        if (std::optional<Ranking> ranking = check(directions))
          return ranking;
    while (std::next_permutation(keys.begin(), keys.end(), byPlace));
    return std::nullopt;
  }

private:
  struct Key {
    PHINode *phi;
    Value *candidate;
    std::optional<bool> isUnsigned;
    unsigned relation = Equal;
  };

  bool isCarried(Value *value) const {
    return is_contained(map_range(updates, std::mem_fn(&Update::before)), value);
  }
  Key *keyOf(Value *value) {
    auto found = find_if(keys, [&](const Key &key) { return key.phi == value; });
    return found == keys.end() ? nullptr : &*found;
  }

  bool addKey(Instruction &comparison, CmpInst::Predicate predicate) {
    unsigned side = dependents.contains(comparison.getOperand(1));
    Value *old = comparison.getOperand(side), *candidate = comparison.getOperand(1 - side);
    if (!isCarried(old) || dependents.contains(candidate))
      return false;
    Key &key = keyOf(old) ? *keyOf(old) : keys.emplace_back(Key{cast<PHINode>(old), candidate, {}});
    if (CmpInst::isSigned(predicate) || CmpInst::isUnsigned(predicate))
      key.isUnsigned = key.isUnsigned.value_or(CmpInst::isUnsigned(predicate));
    return key.candidate == candidate &&
           (ICmpInst::isEquality(predicate) ||
            key.isUnsigned.value_or(false) == CmpInst::isUnsigned(predicate));
  }

  bool findKeys() {
    for (const Update &update : updates)
      dependents.insert(update.before);
    for (std::size_t next = 0; next < dependents.size(); ++next)
      for (const Use &use : dependents[next]->uses())
        if (none_of(updates,
                    [&](const Update &update) {
                      return (use == update.before || use == update.after) && update.isSink(use);
                    }) &&
            !dependents.insert(use.getUser()) && isCarried(use.getUser()))
          return false;
    return all_of(drop_begin(dependents, updates.size()), [&](Value *value) {
      auto *instruction = cast<Instruction>(value);
      if (auto *comparison = dyn_cast<CmpInst>(value))
        return addKey(*instruction, comparison->getPredicate());
      if (auto *extremum = dyn_cast<MinMaxIntrinsic>(value))
        return addKey(*instruction, extremum->getPredicate());
      if (auto *merge = dyn_cast<PHINode>(value))
        conditions.insert(merge->getParent());
      for (Value *operand : instruction->operands())
        if (operand->getType()->isIntegerTy(1) && !dependents.contains(operand) &&
            !isa<Constant>(operand))
          conditions.insert(operand);
      return isa<PHINode>(value) ? instruction->getNumOperands() == 2
                                 : isa<SelectInst>(value) || (instruction->isBitwiseLogicOp() &&
                                                              value->getType()->isIntegerTy(1));
    });
  }

  bool isSet(Value *condition) const {
    return setConditions >> (find(conditions, condition) - conditions.begin()) & 1;
  }

  bool compares(Instruction &comparison, CmpInst::Predicate predicate) {
    Key *first = keyOf(comparison.getOperand(0));
    return relationsOf(first ? CmpInst::getSwappedPredicate(predicate) : predicate) &
           (first ? first : keyOf(comparison.getOperand(1)))->relation;
  }

  /// A constant for a truth value, and otherwise the value that is passed on. Null in a cycle.
  Value *evaluate(Value *value, unsigned depth = 0) {
    auto truth = [&](bool holds) { return ConstantInt::getBool(value->getContext(), holds); };
    if (conditions.contains(value))
      return truth(isSet(value));
    if (!dependents.contains(value) || isCarried(value))
      return value;
    if (depth > dependents.size())
      return nullptr;
    auto *instruction = cast<Instruction>(value);
    auto operand = [&](unsigned index) {
      return evaluate(instruction->getOperand(index), depth + 1);
    };
    auto holds = [&](unsigned index) { return operand(index) == truth(true); };
    if (auto *comparison = dyn_cast<CmpInst>(value))
      return truth(compares(*instruction, comparison->getPredicate()));
    if (auto *extremum = dyn_cast<MinMaxIntrinsic>(value))
      return operand(!compares(*instruction, extremum->getPredicate()));
    if (auto *merge = dyn_cast<PHINode>(value))
      return operand(merge->getBasicBlockIndex(
          *std::next(pred_begin(merge->getParent()), isSet(merge->getParent()))));
    if (isa<SelectInst>(value))
      return operand(holds(0) ? 1 : 2);
    return truth(instruction->getOpcode() == Instruction::And  ? holds(0) && holds(1)
                 : instruction->getOpcode() == Instruction::Or ? holds(0) || holds(1)
                                                               : holds(0) != holds(1));
  }

  /// Whether all values are replaced, or none. Nothing if they do not go together.
  std::optional<bool> isTaken() {
    std::set<bool> outcomes;
    for (const Update &update : updates) {
      Value *next = evaluate(update.after);
      Key *key = keyOf(update.before);
      if (!next || (next != update.before && (isCarried(next) || (key && next != key->candidate))))
        return std::nullopt;
      if (!key || key->relation != Equal)
        outcomes.insert(next != update.before);
    }
    return outcomes.size() > 1 ? std::nullopt : std::optional(outcomes.contains(true));
  }

  /// Each setting of the other conditions must give this order, or no update at all.
  std::optional<Ranking> check(unsigned directions) {
    Ranking ranking;
    for (setConditions = 0; setConditions < 1U << conditions.size(); ++setConditions) {
      bool isOrder = true, isIdle = true;
      for (unsigned relations = 0; relations < 1U << 2 * keys.size(); ++relations) {
        std::optional<bool> isBetter;
        bool hasNaN = false, isPossible = true;
        for (auto [index, key] : enumerate(keys)) {
          key.relation = 1U << (relations >> 2 * index & 3);
          isPossible &= key.relation != Unordered || key.phi->getType()->isFloatingPointTy();
          hasNaN |= key.relation == Unordered;
          if (!isBetter && key.relation != Equal)
            isBetter = key.relation == (directions >> index & 1 ? Greater : Less);
        }
        if (!isPossible)
          continue;
        std::optional<bool> taken = isTaken();
        if (hasNaN) {
          ranking.takesNaN |= taken != false;
          continue;
        }
        isOrder &= taken == isBetter.value_or(false);
        isIdle &= taken == false;
      }
      if (!isOrder && !isIdle)
        return std::nullopt;
    }
    constexpr Operation operations[2][2] = {{Operation::SMin, Operation::SMax},
                                            {Operation::UMin, Operation::UMax}};
    for (auto [index, key] : enumerate(keys))
      ranking.keys.push_back({key.phi, key.candidate,
                              operations[key.isUnsigned.value_or(false)][directions >> index & 1]});
    for (const Update &update : updates)
      if (!keyOf(update.before))
        ranking.followers.push_back(cast<PHINode>(update.before));
    return ranking;
  }

  ArrayRef<Update> updates;
  ValueSet dependents;
  std::vector<Key> keys;
  /// The truth values, and the blocks where paths meet, that do not depend on the keys.
  ValueSet conditions;
  unsigned setConditions = 0;
};

} // namespace

std::optional<Ranking> matchRanking(ArrayRef<Update> updates) {
  return RankingMatcher(updates).run();
}

} // namespace tornado
