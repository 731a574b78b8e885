#include "Steps.h"

#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace tornado {

Instruction *addCounters(IRBuilder<> &builder, Value *first, Value *second) {
  Instruction *sum = builder.Insert(BinaryOperator::CreateNSWAdd(first, second));
  setTag(sum, Tag::Counter, 0);
  return sum;
}

static Constant *identityOf(bundle::Operator op, Type *type) {
  if (type->isFloatingPointTy())
    return ConstantFP::get(type, op == bundle::Operator::Mul ? 1.0 : -0.0);
  return ConstantInt::get(type, op == bundle::Operator::Mul);
}

void startOnce(PHINode *phi, bundle::Operator op, Value *place, BasicBlock *preheader) {
  IRBuilder<> builder(preheader->getTerminator());
  if (!isIdempotent(op))
    phi->setIncomingValueForBlock(preheader,
                                  builder.CreateSelect(builder.CreateIsNull(place),
                                                       phi->getIncomingValueForBlock(preheader),
                                                       identityOf(op, phi->getType())));
}

bool hasKnownSteps(const LoopCode &code, const Loop &loop, bool hasSteadyBound) {
  const LoopFacts facts = code.loops.lookup(loop.getHeader());
  if (!facts.counted || facts.region == bundle::none ||
      !(facts.counted->isExact || (hasSteadyBound && facts.counted->reloadsBound)))
    return false;
  const CountedLoop &counted = *facts.counted;
  // The launch has found the number of such a loop's steps, so a narrower counter does not wrap.
  return facts.counter || (counted.cannotWrap && isa<ConstantInt>(counted.step)) ||
         (match(static_cast<Value *>(counted.step), m_One()) &&
          (counted.test.counterBits == nodeBits(counted.start->getType()) ||
           counted.reloadsBound) &&
          is_contained({bundle::Predicate::Slt, bundle::Predicate::Ult}, counted.test.predicate));
}

static void moveBefore(Value *value, BasicBlock *header, Instruction *place) {
  auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction || instruction->getParent() != header)
    return;
  for (Value *operand : instruction->operands())
    moveBefore(operand, header, place);
  instruction->moveBefore(place);
}

void loadBoundOnce(LoopCopy &copy, const Loop &loop) {
  moveBefore(copy.of<Value>(copy.code.loops.lookup(loop.getHeader()).counted->bound),
             copy.of(loop.getHeader()), copy.of(loop.getLoopPreheader())->getTerminator());
}

Steps::Steps(LoopCopy &copy, const Loop &loop) : copy(copy), code(copy.code), loop(loop) {
  for (BasicBlock *block : loop.blocks())
    copied.insert(copy.of(block));
  const LoopFacts facts = code.loops.lookup(loop.getHeader());
  for (PHINode &phi : loop.getHeader()->phis())
    if (Value *stride = facts.steps.lookup(&phi); stride && !facts.counter)
      strides[copy.of(&phi)] = copy.of(stride);
}

bool Steps::isOutside(const User *user) const {
  return !copied.contains(const_cast<BasicBlock *>(cast<Instruction>(user)->getParent()));
}

bool Steps::leavesValues() const {
  return any_of(copied, [&](BasicBlock *block) {
    return any_of(*block, [&](Instruction &value) {
      return any_of(value.users(), [&](User *user) { return isOutside(user); });
    });
  });
}

Update Steps::updateOf(PHINode *phi) const {
  return {phi, phi->getIncomingValueForBlock(copy.of(loop.getLoopLatch())),
          [this, phi](const Use &use) { return use.getUser() == phi || isOutside(use.getUser()); }};
}

/// Moves those of `unmatched` to an extreme that follow it. False unless a plain comparison decides
/// them all alike, and nothing else.
static bool takePayloads(StepResult &extreme, std::vector<Update> &unmatched) {
  const Accumulation &key = extreme.accumulation;
  ValueSet explained;
  std::set<CmpInst::Predicate> predicates;
  std::erase_if(unmatched, [&](const Update &update) {
    std::optional<std::vector<CmpInst::Predicate>> own = matchFollower(update, key);
    if (own) {
      predicates.insert(own->begin(), own->end());
      explained.set_union(passThroughChain(update));
      extreme.payloads.push_back(update);
    }
    return own.has_value();
  });
  if (predicates.size() != 1)
    return false;
  CmpInst::Predicate predicate = *predicates.begin();
  extreme.keepsFirst = CmpInst::isStrictPredicate(predicate);
  return !CmpInst::isUnordered(predicate) &&
         all_of(key.followers, [&](Value *choice) { return explained.contains(choice); }) &&
         all_of(key.improvements, [&](const Improvement &improvement) {
           // `fmax` would replace a NaN with which it starts.
           return improvement.nanTest == NaNTest::None &&
                  (improvement.predicate == predicate || CmpInst::isIntPredicate(predicate));
         });
}

std::optional<std::vector<StepResult>> Steps::findResults() const {
  std::vector<StepResult> results;
  std::vector<Update> unmatched;
  for (Instruction &value : *copied[0]) {
    auto *phi = dyn_cast<PHINode>(&value);
    if (!phi || tagOf(phi, Tag::Counter) || strides.contains(phi)) {
      if (any_of(value.users(), [&](User *user) { return isOutside(user); }))
        return std::nullopt;
    } else if (nodeBits(phi->getType()) < 32 || phi->getType()->isPointerTy()) {
      return std::nullopt;
    } else if (std::optional<Accumulation> found = matchAccumulation(updateOf(phi))) {
      results.push_back({std::move(*found)});
    } else {
      unmatched.push_back(updateOf(phi));
    }
  }
  for (StepResult &result : results)
    if (!result.accumulation.followers.empty() && !takePayloads(result, unmatched))
      return std::nullopt;
  if (!unmatched.empty())
    return std::nullopt;
  for (const StepResult &result : results)
    for (Value *member : result.accumulation.chain)
      cast<Instruction>(member)->dropPoisonGeneratingFlags();
  return results;
}

PHINode *Steps::countFromZero() {
  if (PHINode *counter = code.loops.lookup(loop.getHeader()).counter)
    return copy.of(counter);
  const CountedLoop counted = *code.loops.lookup(loop.getHeader()).counted;
  BasicBlock *header = copy.of(loop.getHeader()), *preheader = copy.of(loop.getLoopPreheader()),
             *latch = copy.of(loop.getLoopLatch());
  IRBuilder<> builder(preheader->getTerminator());
  Value *trips =
      createPseudo(builder, Pseudo::Trips, builder.getInt64Ty(),
                   {copy.of<Value>(counted.start), copy.of<Value>(counted.bound),
                    copy.of<Value>(counted.step), builder.getInt32(counted.test.pack())});
  PHINode *counter = PHINode::Create(builder.getInt64Ty(), 2, "step", header->begin());
  auto *next =
      BinaryOperator::CreateNSWAdd(counter, builder.getInt64(1), "", latch->getTerminator());
  counter->addIncoming(builder.getInt64(0), preheader);
  counter->addIncoming(next, latch);
  setTag(counter, Tag::Counter, 0);
  setTag(next, Tag::Counter, 0);

  builder.SetInsertPoint(header, header->getFirstInsertionPt());
  auto *test = cast<BranchInst>(header->getTerminator());
  if (!loop.contains(loop.getHeader()->getTerminator()->getSuccessor(0)))
    test->swapSuccessors();
  test->setCondition(builder.CreateICmpULT(counter, trips));
  for (PHINode *phi : to_vector(make_pointer_range(header->phis())))
    if (Value *step = strides.lookup(phi)) {
      phi->replaceAllUsesWith(builder.CreateAdd(
          phi->getIncomingValueForBlock(preheader),
          builder.CreateMul(builder.CreateTrunc(counter, phi->getType()), step), phi->getName()));
      phi->eraseFromParent();
    }
  return counter;
}

} // namespace tornado
