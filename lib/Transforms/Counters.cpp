#include "Passes.h"

#include "tornado/Analysis/Analyses.h"
#include "tornado/Analysis/LlvmVersions.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace tornado {
namespace {

class LoopCounter {
public:
  LoopCounter(LoopCode &code, Loop &loop, const DominatorTree &dominators,
              ScalarEvolution &evolution)
      : code(code), loop(loop), header(loop.getHeader()), dominators(dominators),
        evolution(evolution), expander(makeExpander(evolution, "step")) {}

  void run() {
    for (PHINode &phi : header->phis())
      if (const SCEVAddRecExpr *progression = progressionOf(&phi))
        facts.steps[&phi] = expand(progression->getStepRecurrence(evolution));
    findTest();
    if (facts.counted && facts.counted->isExact && shouldCountFromZero())
      countFromZero();
    code.loops[header] = facts;
  }

private:
  const SCEVAddRecExpr *progressionOf(Value *value) {
    if (!value->getType()->isIntegerTy() || value->getType()->isIntegerTy(1))
      return nullptr;
    const auto *progression = dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(value));
    if (!progression || progression->getLoop() != &loop || !progression->isAffine())
      return nullptr;
    // Expanding an outer loop's progression would add a phi that nothing knows of.
    auto isPlain = [&](const SCEV *part) {
      return !SCEVExprContains(part, [](const SCEV *s) { return isa<SCEVAddRecExpr>(s); }) &&
             expander.isSafeToExpand(part);
    };
    if (isPlain(progression->getStepRecurrence(evolution)))
      return progression;
    auto *phi = dyn_cast<PHINode>(value);
    Value *step = nullptr;
    if (!phi || phi->getParent() != header ||
        !match(phi->getIncomingValueForBlock(loop.getLoopLatch()),
               m_c_Add(m_Specific(phi), m_Value(step))) ||
        !loop.isLoopInvariant(step))
      return nullptr;
    writtenSteps[progression->getStepRecurrence(evolution)] = step;
    return progression;
  }

  Value *expand(const SCEV *value) {
    if (Value *written = writtenSteps.lookup(value))
      return written;
    return expander.expandCodeFor(value, nullptr, loop.getLoopPreheader()->getTerminator());
  }

  /// The value in the first iteration, computed before the loop.
  Value *firstValueOf(Value *value) {
    auto *instruction = dyn_cast<Instruction>(value);
    if (!instruction || !loop.contains(instruction))
      return value;
    if (auto *phi = dyn_cast<PHINode>(value))
      return phi->getParent() == header ? phi->getIncomingValueForBlock(loop.getLoopPreheader())
                                        : nullptr;
    if (!isa<BinaryOperator, CastInst>(value) || instruction->isIntDivRem())
      return nullptr;
    SmallVector<Value *> operands;
    for (Value *operand : instruction->operands())
      if (!operands.emplace_back(firstValueOf(operand)))
        return nullptr;
    Instruction *clone = instruction->clone();
    for (auto [index, operand] : enumerate(operands))
      clone->setOperand(index, operand);
    clone->insertBefore(loop.getLoopPreheader()->getTerminator());
    return clone;
  }

  void findTest() {
    SmallVector<BasicBlock *> exiting;
    for (BasicBlock *block : loop.blocks())
      if (any_of(successors(block),
                 [&](BasicBlock *next) { return !loop.contains(next) && !isDeadEnd(next); }))
        exiting.push_back(block);
    for (BasicBlock *block : exiting) {
      auto *branch = cast<BranchInst>(block->getTerminator());
      if (!dominators.dominates(block, loop.getLoopLatch()) ||
          !matchTest(branch->getCondition(), loop.contains(branch->getSuccessor(0))))
        continue;
      if (exiting.size() != 1 || block != header || test != branch->getCondition())
        return;
      facts.counted->isExact = none_of(*header, std::mem_fn(&Instruction::mayReadOrWriteMemory)) &&
                               isInvariant(facts.counted->bound);
      facts.counted->reloadsBound = !facts.counted->isExact && onlyReloadsBound();
      return;
    }
  }

  /// Whether the header's accesses are plain loads that the bound is made of, and of nothing else.
  bool onlyReloadsBound() const {
    SmallSetVector<Value *, 8> sources;
    sources.insert(facts.counted->bound);
    for (std::size_t next = 0; next < sources.size(); ++next)
      if (auto *source = dyn_cast<Instruction>(sources[next]); source && loop.contains(source)) {
        if (isa<PHINode, CallInst>(source) || source->mayWriteToMemory())
          return false;
        sources.insert(source->op_begin(), source->op_end());
      }
    return all_of(*header, [&](Instruction &instruction) {
      return !instruction.mayReadOrWriteMemory() || sources.contains(&instruction);
    });
  }

  /// `continues` is the value of `condition` with which the loop goes on.
  bool matchTest(Value *condition, bool continues) {
    Value *left = nullptr, *right = nullptr;
    if (continues ? match(condition, m_LogicalAnd(m_Value(left), m_Value(right)))
                  : match(condition, m_LogicalOr(m_Value(left), m_Value(right))))
      return matchTest(left, continues) || matchTest(right, continues);
    test = dyn_cast<ICmpInst>(condition);
    if (!test)
      return false;
    CmpInst::Predicate predicate = continues ? test->getPredicate() : test->getInversePredicate();
    return matchApproach(test->getOperand(0), test->getOperand(1), predicate) ||
           matchSides(test->getOperand(0), test->getOperand(1), predicate) ||
           matchSides(test->getOperand(1), test->getOperand(0),
                      CmpInst::getSwappedPredicate(predicate));
  }

  /// `left < right` with `left++, right--`, which cannot wrap before they meet.
  bool matchApproach(Value *left, Value *right, CmpInst::Predicate predicate) {
    if (ICmpInst::isGT(predicate))
      return matchApproach(right, left, CmpInst::getSwappedPredicate(predicate));
    const SCEVAddRecExpr *rising = progressionOf(left), *falling = progressionOf(right);
    if (!rising || !falling || !ICmpInst::isLT(predicate))
      return false;
    const auto *up = dyn_cast<SCEVConstant>(rising->getStepRecurrence(evolution));
    Value *first = firstValueOf(left), *last = firstValueOf(right);
    if (!up || !first || !last ||
        evolution.getNegativeSCEV(up) != falling->getStepRecurrence(evolution) ||
        !(up->isOne() || (CmpInst::isSigned(predicate) && up->getAPInt().isStrictlyPositive())))
      return false;
    IRBuilder<> builder(loop.getLoopPreheader()->getTerminator());
    auto widen = [&](Value *value) {
      return builder.CreateIntCast(value, builder.getInt64Ty(), CmpInst::isSigned(predicate));
    };
    bool isWide = left->getType()->isIntegerTy(64);
    facts.counted = {widen(first),
                     widen(last),
                     builder.getInt64(2 * up->getAPInt().getSExtValue()),
                     {isWide ? predicateOf(predicate) : bundle::Predicate::Slt, 64,
                      !isWide || CmpInst::isSigned(predicate)},
                     false};
    return true;
  }

  bool matchSides(Value *counter, Value *bound, CmpInst::Predicate predicate) {
    Value *narrow = counter;
    match(counter, m_ZExtOrSExt(m_Value(narrow)));
    const SCEVAddRecExpr *progression = progressionOf(narrow);
    if (!progression || predicate == CmpInst::ICMP_EQ || progressionOf(bound))
      return false;
    Value *start = firstValueOf(counter);
    if (!start)
      return false;
    IRBuilder<> builder(loop.getLoopPreheader()->getTerminator());
    Value *step =
        builder.CreateSExt(expand(progression->getStepRecurrence(evolution)), counter->getType());
    bool isSigned = narrow == counter
                        ? !CmpInst::isUnsigned(predicate)
                        : isa<SExtInst>(counter) || cast<Instruction>(counter)->hasNonNeg();
    facts.counted = {start,
                     bound,
                     step,
                     {predicateOf(predicate), narrow->getType()->getIntegerBitWidth(), isSigned},
                     false};

    bool isUnit = match(step, m_CombineOr(m_One(), m_AllOnes())),
         goesUp = match(step, m_StrictlyPositive());
    bool facesBound = predicate == CmpInst::ICMP_NE ||
                      goesUp == (ICmpInst::isLT(predicate) || ICmpInst::isLE(predicate));
    bool mayNotOverflow = CmpInst::isUnsigned(predicate)
                              ? narrow == counter && goesUp && hasUnsignedIncrement(narrow)
                              : isSigned && hasSignedIncrement(narrow);
    // With a step that leads away from its bound, such a loop would never end.
    facts.counted->cannotWrap =
        isa<ConstantInt>(step)
            ? facesBound && (mayNotOverflow || (isUnit && narrow == counter &&
                                                !CmpInst::isNonStrictPredicate(predicate)))
            : mayNotOverflow && ICmpInst::isRelational(predicate) && isPredictable(step);
    return true;
  }

  bool hasSignedIncrement(Value *value) const {
    auto *phi = dyn_cast<PHINode>(value);
    return phi && phi->getParent() == header &&
           match(phi->getIncomingValueForBlock(loop.getLoopLatch()),
                 m_CombineOr(m_NSWAdd(m_Specific(phi), m_Value()),
                             m_NSWSub(m_Specific(phi), m_Value())));
  }

  bool hasUnsignedIncrement(Value *value) const {
    auto *phi = dyn_cast<PHINode>(value);
    return phi && phi->getParent() == header &&
           match(phi->getIncomingValueForBlock(loop.getLoopLatch()),
                 m_NUWAdd(m_Specific(phi), m_Value()));
  }

  bool isInvariant(Value *value) const {
    bool changed = false;
    return loop.makeLoopInvariant(value, changed);
  }

  /// Whether the host can work the value out from the counters of the loops around.
  bool isPredictable(Value *value, unsigned depth = 0) const {
    auto *instruction = dyn_cast<Instruction>(value);
    if (!instruction || isPseudo(value, Pseudo::Uniform))
      return !isa<UndefValue>(value);
    if (auto *phi = dyn_cast<PHINode>(value))
      return loop.getParentLoop() && isOuterProgression(phi);
    auto *call = dyn_cast<CallInst>(value);
    return depth < 16 && !instruction->mayReadOrWriteMemory() &&
           !value->getType()->isFloatingPointTy() &&
           all_of(
               call ? call->args() : instruction->operands(),
               [&](Value *v) { return isPredictable(v, depth + 1); });
  }

  bool isOuterProgression(PHINode *phi) const {
    const auto *progression =
        phi->getType()->isIntegerTy() ? dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(phi)) : nullptr;
    return progression && progression->getLoop()->contains(&loop);
  }

  bool shouldCountFromZero() const {
    const CountedLoop &counted = *facts.counted;
    if (loop.isOutermost())
      return true;
    return counted.cannotWrap && loop.getLoopDepth() <= bundle::maxLoopDepth &&
           isPredictable(counted.start) && isPredictable(counted.bound);
  }

  Value *emitTrips() {
    const CountedLoop &counted = *facts.counted;
    IRBuilder<> builder(loop.getLoopPreheader()->getTerminator());
    Value *trips = createPseudo(
        builder, Pseudo::Trips, builder.getInt64Ty(),
        {counted.start, counted.bound, counted.step, builder.getInt32(counted.test.pack())});
    // Then an outer loop's progression can have it as a step.
    bool changed = false;
    for (Loop *outer = loop.getParentLoop(); outer && outer->makeLoopInvariant(trips, changed);)
      outer = outer->getParentLoop();
    return trips;
  }

  Value *valueAt(PHINode *phi, Value *iteration, IRBuilder<> &builder) const {
    Value *start = phi->getIncomingValueForBlock(loop.getLoopPreheader()),
          *step = facts.steps.lookup(phi);
    Value *count = builder.CreateTrunc(iteration, phi->getType());
    // The runtime refuses a signed counter whose iterations its own type could not count.
    bool isSigned = hasSignedIncrement(phi) &&
                    (loop.isOutermost() || match(start, m_NonNegative())) &&
                    is_contained(test->operands(), phi);
    if (match(step, m_AllOnes()))
      return builder.CreateSub(start, count, phi->getName(), false, isSigned);
    if (!match(step, m_One()))
      count = builder.CreateMul(count, step, "", false,
                                isSigned &=
                                match(start, m_NonNegative()) && match(step, m_NonNegative()));
    return match(start, m_Zero())
               ? count
               : builder.CreateAdd(start, count, phi->getName(), false, isSigned);
  }

  /// A copy, for after the loop, of a value of its header.
  Value *finalValueOf(Value *value, IRBuilder<> &builder) const {
    auto *instruction = dyn_cast<Instruction>(value);
    if (!instruction || !loop.contains(instruction))
      return value;
    if (auto *phi = dyn_cast<PHINode>(value)) {
      if (facts.steps.contains(phi))
        return valueAt(phi, facts.trips, builder);
      PHINode *closed =
          PHINode::Create(phi->getType(), 1, phi->getName(), builder.GetInsertBlock()->begin());
      closed->addIncoming(phi, header);
      return closed;
    }
    Instruction *clone = instruction->clone();
    for (Use &operand : clone->operands())
      operand.set(finalValueOf(operand, builder));
    return builder.Insert(clone);
  }

  void noteSourceCounter(PHINode *phi) {
    if (none_of(test->operands(),
                [&](Value *side) { return match(side, m_ZExtOrSExtOrSelf(m_Specific(phi))); }))
      return;
    std::optional<Index> first =
        code.uniformNode(phi->getIncomingValueForBlock(loop.getLoopPreheader()));
    std::optional<Index> step = code.uniformNode(facts.steps.lookup(phi));
    if (first && step)
      facts.sourceCounter = {phi->getName().split('.').first.str(), *first, *step,
                             facts.counted->test.counterIsSigned};
  }

  void countFromZero() {
    facts.trips = emitTrips();
    auto *branch = cast<BranchInst>(header->getTerminator());
    facts.formerTest = test;
    if (!loop.contains(branch->getSuccessor(0))) {
      branch->swapSuccessors();
      facts.formerTest = IRBuilder<>(branch).CreateNot(test);
    }
    BasicBlock *exit = branch->getSuccessor(1);
    IRBuilder<> builder(exit, exit->getFirstInsertionPt());
    for (PHINode *closed : to_vector(make_pointer_range(exit->phis()))) {
      auto *phi = dyn_cast<PHINode>(closed->getIncomingValue(0));
      if (phi && loop.contains(phi) && !facts.steps.contains(phi))
        continue;
      closed->replaceAllUsesWith(finalValueOf(closed->getIncomingValue(0), builder));
      closed->eraseFromParent();
    }

    builder.SetInsertPoint(header, header->begin());
    facts.counter = builder.CreatePHI(builder.getInt64Ty(), 2, "step");
    setTag(facts.counter, Tag::Counter, 0);
    facts.counter->addIncoming(builder.getInt64(0), loop.getLoopPreheader());
    builder.SetInsertPoint(loop.getLoopLatch()->getTerminator());
    Value *next = builder.CreateNSWAdd(facts.counter, builder.getInt64(1));
    setTag(cast<Instruction>(next), Tag::Counter, 0);
    facts.counter->addIncoming(next, loop.getLoopLatch());

    builder.SetInsertPoint(header, header->getFirstInsertionPt());
    branch->setCondition(builder.CreateICmpULT(facts.counter, facts.trips));
    SmallVector<std::pair<PHINode *, Value *>> closedForms;
    for (PHINode &phi : header->phis())
      if (facts.steps.contains(&phi))
        closedForms.emplace_back(&phi, valueAt(&phi, facts.counter, builder));
    for (auto [phi, closedForm] : closedForms) {
      if (is_contained(test->operands(), phi))
        facts.counter->setName(phi->getName());
      noteSourceCounter(phi);
      phi->replaceAllUsesWith(closedForm);
      phi->eraseFromParent();
    }
    facts.steps.clear();
  }

  LoopCode &code;
  Loop &loop;
  BasicBlock *header;
  const DominatorTree &dominators;
  ScalarEvolution &evolution;
  SCEVExpander expander;
  DenseMap<const SCEV *, Value *> writtenSteps;
  LoopFacts facts;
  ICmpInst *test = nullptr;
};

/// A bound such as `starts[i + 1]` is loaded once, if the loop stores nothing. The header runs at
/// least once, so the load is no new access.
void hoistLoadedBound(Loop &loop) {
  if (any_of(loop.blocks(), [](BasicBlock *block) {
        return any_of(*block, std::mem_fn(&Instruction::mayWriteToMemory));
      }))
    return;
  for (Instruction &instruction : make_early_inc_range(*loop.getHeader())) {
    bool changed = false;
    if (auto *load = dyn_cast<LoadInst>(&instruction);
        load && loop.makeLoopInvariant(load->getPointerOperand(), changed))
      load->moveBefore(loop.getLoopPreheader()->getTerminator());
  }
}

/// What a test computes from outer values is no result of the loop, although later code reuses it.
/// The header runs at least once, so even a division can move.
void hoistFromHeader(Loop &loop) {
  for (Instruction &instruction : make_early_inc_range(*loop.getHeader()))
    if (isa<BinaryOperator, CastInst>(instruction) && loop.hasLoopInvariantOperands(&instruction))
      instruction.moveBefore(loop.getLoopPreheader()->getTerminator());
  SmallVector<BasicBlock *> exits;
  loop.getUniqueExitBlocks(exits);
  for (BasicBlock *exit : exits)
    for (PHINode &closed : make_early_inc_range(exit->phis()))
      if (closed.getNumIncomingValues() == 1 && loop.isLoopInvariant(closed.getIncomingValue(0)) &&
          loop.getParentLoop()->contains(exit)) {
        closed.replaceAllUsesWith(closed.getIncomingValue(0));
        closed.eraseFromParent();
      }
}

} // namespace

void countLoops(LoopCode &code, Simplifier &simplifier) {
  auto [evolution, dominators, loops] = simplifier.analyseLoops(code.function);
  Loop &root = rootLoop(loops);
  SmallVector<Loop *, 4> outermostFirst = loops.getLoopsInPreorder();
  for (Loop *loop : reverse(outermostFirst))
    if (!loop->isOutermost())
      hoistFromHeader(*loop);
  for (Loop *loop : reverse(outermostFirst)) {
    if (!loop->isOutermost())
      hoistLoadedBound(*loop);
    evolution.forgetAllLoops();
    LoopCounter(code, *loop, dominators, evolution).run();
  }
  const LoopFacts &facts = code.loops[root.getHeader()];
  if (!facts.counter || !code.uniformNode(facts.trips))
    throw Refusal{Reason::TripCount, placeOf(root.getHeader()->getTerminator()),
                  "the number of its iterations is not known when it starts"};
}

} // namespace tornado
