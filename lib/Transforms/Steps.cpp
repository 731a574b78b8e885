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

bool hasKnownSteps(const LoopCode &code, const Loop &loop) {
  const LoopFacts facts = code.loops.lookup(loop.getHeader());
  if (!facts.counted || !facts.counted->isExact || facts.region == bundle::none)
    return false;
  const CountedLoop &counted = *facts.counted;
  return facts.counter ||
         (match(static_cast<Value *>(counted.step), m_One()) &&
          counted.test.counterBits == nodeBits(counted.start->getType()) &&
          is_contained({bundle::Predicate::Slt, bundle::Predicate::Ult}, counted.test.predicate));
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

std::optional<std::vector<Accumulation>> Steps::findAccumulations() const {
  std::vector<Accumulation> accumulations;
  for (Instruction &value : *copied[0]) {
    auto *phi = dyn_cast<PHINode>(&value);
    if (!phi || tagOf(phi, Tag::Counter) || strides.contains(phi)) {
      if (any_of(value.users(), [&](User *user) { return isOutside(user); }))
        return std::nullopt;
      continue;
    }
    std::optional<Accumulation> found = matchAccumulation(
        {phi, phi->getIncomingValueForBlock(copy.of(loop.getLoopLatch())),
         [&](const Use &use) { return use.getUser() == phi || isOutside(use.getUser()); }});
    if (!found || !found->followers.empty() || nodeBits(phi->getType()) < 32)
      return std::nullopt;
    for (Value *member : found->chain)
      cast<Instruction>(member)->dropPoisonGeneratingFlags();
    accumulations.push_back(std::move(*found));
  }
  return accumulations;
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
