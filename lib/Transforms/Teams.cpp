// Lets a team of work-items share one iteration of the nest. All of them run what lies between its
// inner loops, each takes every so many steps of those, and they combine what the loops accumulate.
// A member takes several steps at once, in lanes. On a CPU, a team has one member.
#include "LoopCopy.h"
#include "TeamResults.h"

#include <llvm/Analysis/PostDominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace tornado {
namespace {

Constant *identityOf(bundle::Operator op, Type *type) {
  if (type->isFloatingPointTy())
    return ConstantFP::get(type, op == bundle::Operator::Mul ? 1.0 : -0.0);
  return ConstantInt::get(type, op == bundle::Operator::Mul);
}

/// Has all members or lanes but the first start from nothing.
void startOnce(PHINode *phi, bundle::Operator op, Value *place, BasicBlock *preheader) {
  IRBuilder<> builder(preheader->getTerminator());
  if (!isIdempotent(op))
    phi->setIncomingValueForBlock(preheader,
                                  builder.CreateSelect(builder.CreateIsNull(place),
                                                       phi->getIncomingValueForBlock(preheader),
                                                       identityOf(op, phi->getType())));
}

/// A copy of the loop takes a step in each lane while there are enough, and leaves it the rest.
/// The header is the first of the blocks.
void precedeWithLanes(ArrayRef<BasicBlock *> loop, BasicBlock *preheader, PHINode *counter,
                      ArrayRef<TeamReduction> reductions) {
  BasicBlock *header = loop[0];
  ValueToValueMapTy wide;
  SmallVector<BasicBlock *> blocks;
  for (BasicBlock *block : loop)
    wide[block] = blocks.emplace_back(CloneBasicBlock(block, wide, "", header->getParent()));
  remapInstructionsInBlocks(blocks, wide);
  auto *between = BasicBlock::Create(header->getContext(), "", header->getParent());
  BranchInst::Create(header, between);
  preheader->getTerminator()->replaceSuccessorWith(header, blocks[0]);
  header->replacePhiUsesWith(preheader, between);

  IRBuilder<> builder(preheader->getTerminator());
  auto steps = [&](Pseudo kind) { return createPseudo(builder, kind, builder.getInt64Ty(), {}); };
  Value *lane = steps(Pseudo::Lane), *lastLane = steps(Pseudo::LastLane);
  auto *first = cast<PHINode>(wide[counter]);
  auto *next = cast<Instruction>(first->getIncomingValue(first->getIncomingBlock(0) == preheader));
  next->setOperand(1, steps(Pseudo::AllLanes));
  auto counterPlus = [&](Value *amount) {
    auto *sum = cast<Instruction>(builder.CreateNSWAdd(first, amount));
    setTag(sum, Tag::Counter, 0);
    return sum;
  };
  builder.SetInsertPoint(blocks[0], blocks[0]->getFirstInsertionPt());
  Instruction *own = counterPlus(lane);
  first->replaceUsesWithIf(own,
                           [&](Use &use) { return use.getUser() != own && use.getUser() != next; });
  auto *test = cast<BranchInst>(blocks[0]->getTerminator());
  builder.SetInsertPoint(test);
  test->setCondition(builder.CreateICmpULT(counterPlus(lastLane),
                                           cast<User>(test->getCondition())->getOperand(1)));
  test->setSuccessor(1, between);

  setTag(counter, Tag::Remainder, 0);
  counter->setIncomingValueForBlock(between, first);
  builder.SetInsertPoint(between->getTerminator());
  for (const TeamReduction &reduction : reductions) {
    auto *lanes = cast<PHINode>(wide[reduction.phi]);
    startOnce(lanes, reduction.op, lane, preheader);
    reduction.phi->setIncomingValueForBlock(
        between, createPseudo(builder, Pseudo::Fold, lanes->getType(),
                              {builder.getInt32(int(reduction.op)),
                               reduction.emitContribution(builder, lanes)}));
  }
}

class TeamMaker {
public:
  TeamMaker(LoopCode &code, Simplifier &simplifier, bool hasLanes)
      : code(code), kernel(code.kernel), simplifier(simplifier), hasLanes(hasLanes),
        depth(code.nest.size()), copy(code),
        shared(copy.loops.getLoopFor(code.nest.back())->getSubLoops()) {}

  Function *run() {
    if (shared.empty() || !all_of(shared, [&](Loop *loop) { return canBeSplit(*loop); }))
      return nullptr;
    copy.openNest(depth);
    findWhatLeadsToLoops();
    for (const auto &[array, accesses] : accessesOfWrittenArrays(kernel, code.function))
      if (!assign(array, accesses))
        return nullptr;

    PostDominatorTree later(code.function);
    BasicBlock *first = code.nest.back()->getTerminator()->getSuccessor(0);
    variant.isRegular &=
        all_of(shared, [&](Loop *loop) { return later.dominates(loop->getHeader(), first); }) &&
        depth == 1;
    if (!all_of(shared, [&](Loop *loop) { return split(*loop); }) || reducing.empty())
      return nullptr;
    // All members load a kept element, so they must meet before the leader stores it.
    if (keepsElement &&
        none_of(reducing, [&](BasicBlock *header) { return later.dominates(header, first); }))
      return nullptr;
    findWhatLeadsToLoops();
    checkSharedExtremes(code, *copy.function);
    leaveRestToLeader();
    simplifier.prune(*copy.function);
    simplifier.normaliseLoops(*copy.function);
    isolateLoopTests(*copy.function);
    variant.hasLanes = hasLanes;
    kernel.team = variant;
    return copy.release();
  }

private:
  void findWhatLeadsToLoops() {
    for (Loop *loop : shared)
      for (BasicBlock *block : inverse_depth_first(copy.of(loop->getLoopLatch())))
        leadsToLoop.insert(block);
  }

  /// Whether its trip count can be computed before it, with no counter wrapping round.
  bool canBeSplit(const Loop &loop) const {
    const LoopFacts facts = code.loops.lookup(loop.getHeader());
    if (!facts.counted || !facts.counted->isExact || facts.region == bundle::none ||
        !loop.getUniqueExitBlock())
      return false;
    const CountedLoop &counted = *facts.counted;
    return facts.counter ||
           (match(static_cast<Value *>(counted.step), m_One()) &&
            counted.test.counterBits == nodeBits(counted.start->getType()) &&
            is_contained({bundle::Predicate::Slt, bundle::Predicate::Ult}, counted.test.predicate));
  }

  /// Finds a way for one member to own each element of an array that is written.
  bool assign(Index array, ArrayRef<Instruction *> accesses) {
    if (none_of(accesses, [&](Instruction *access) {
          return leadsToLoop.contains(copy.of(access->getParent()));
        }))
      return true;
    std::set<unsigned> levels;
    for (Instruction *access : accesses) {
      Index tag = *tagOf(access, Tag::Access);
      const Expressions::Traits &traits = code.nodes.traits(kernel.accesses[tag].offset);
      if (traits.isOpaque || traits.counters >> depth > 1)
        return false;
      levels.insert(traits.counters >> depth);
      variant.accesses.push_back({tag, traits.counters >> depth ? depth : bundle::none});
    }
    variant.isRegular &= !levels.contains(1);
    keepsElement |= !levels.contains(1);
    return levels.size() == 1 && (levels.contains(1) || copy.promote(array));
  }

  bool split(const Loop &loop) {
    const LoopFacts facts = code.loops.lookup(loop.getHeader());
    BasicBlock *header = copy.of(loop.getHeader()), *preheader = copy.of(loop.getLoopPreheader()),
               *latch = copy.of(loop.getLoopLatch());
    SetVector<BasicBlock *> blocks;
    for (BasicBlock *block : loop.blocks())
      blocks.insert(copy.of(block));
    auto isOutside = [&](User *user) {
      return !blocks.contains(cast<Instruction>(user)->getParent());
    };

    DenseMap<PHINode *, Value *> steps;
    for (const auto &[phi, step] : facts.steps)
      for (PHINode &own : loop.getHeader()->phis())
        if (&own == phi && !facts.counter)
          steps[copy.of(&own)] = copy.of(static_cast<Value *>(step));
    std::vector<Accumulation> accumulations;
    for (Instruction &value : *header) {
      auto *phi = dyn_cast<PHINode>(&value);
      if (!phi || tagOf(phi, Tag::Counter) || steps.contains(phi)) {
        if (any_of(value.users(), isOutside))
          return false;
        continue;
      }
      std::optional<Accumulation> found =
          matchAccumulation({phi, phi->getIncomingValueForBlock(latch), [&](const Use &use) {
                               return use.getUser() == phi || isOutside(use.getUser());
                             }});
      if (!found || !found->followers.empty() || nodeBits(phi->getType()) < 32)
        return false;
      for (Value *member : found->chain)
        cast<Instruction>(member)->dropPoisonGeneratingFlags();
      accumulations.push_back(std::move(*found));
    }
    TeamResults results(kernel, blocks.getArrayRef(), preheader, std::move(accumulations));
    if (!results.arePossible(loop.isInnermost()))
      return false;

    IRBuilder<> builder(preheader->getTerminator());
    Value *member = createPseudo(builder, Pseudo::Member, builder.getInt64Ty(), {});
    PHINode *counter = facts.counter ? copy.of(facts.counter) : countFromZero(loop, steps);
    std::vector<TeamReduction> reductions = results.prepare(counter);
    counter->setIncomingValueForBlock(preheader, member);
    cast<User>(counter->getIncomingValueForBlock(latch))
        ->setOperand(1, createPseudo(builder, Pseudo::Members, builder.getInt64Ty(), {}));

    for (BasicBlock *block : results.combine(copy.of(loop.getUniqueExitBlock())))
      leadsToLoop.insert(block);
    for (const TeamReduction &reduction : reductions)
      startOnce(reduction.phi, reduction.op, member, preheader);
    if (hasLanes)
      precedeWithLanes(blocks.getArrayRef(), preheader, counter, reductions);
    if (!reductions.empty())
      reducing.push_back(loop.getHeader());
    variant.loops.push_back(facts.region);
    return true;
  }

  /// For a loop whose bounds come from data.
  PHINode *countFromZero(const Loop &loop, const DenseMap<PHINode *, Value *> &steps) {
    const CountedLoop counted = *code.loops.lookup(loop.getHeader()).counted;
    BasicBlock *header = copy.of(loop.getHeader()), *preheader = copy.of(loop.getLoopPreheader()),
               *latch = copy.of(loop.getLoopLatch());
    IRBuilder<> builder(preheader->getTerminator());
    Value *trips = createPseudo(builder, Pseudo::Trips, builder.getInt64Ty(),
                                {copy.of<Value>(counted.start), copy.of<Value>(counted.bound),
                                 counted.step, builder.getInt32(counted.test.pack())});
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
      if (Value *step = steps.lookup(phi)) {
        phi->replaceAllUsesWith(builder.CreateAdd(
            phi->getIncomingValueForBlock(preheader),
            builder.CreateMul(builder.CreateTrunc(counter, phi->getType()), step), phi->getName()));
        phi->eraseFromParent();
      }
    return counter;
  }

  void leaveRestToLeader() {
    SmallVector<BasicBlock *> firsts;
    for (BasicBlock &block : *copy.function)
      if (!leadsToLoop.contains(&block) && any_of(predecessors(&block), [&](BasicBlock *from) {
            return leadsToLoop.contains(from);
          }))
        firsts.push_back(&block);
    for (BasicBlock *block : firsts) {
      IRBuilder<> builder(block, block->getFirstInsertionPt());
      Instruction *rest = &*builder.GetInsertPoint();
      Instruction *end = SplitBlockAndInsertIfElse(
          createPseudo(builder, Pseudo::Leads, builder.getInt1Ty(), {}), rest,
          /*Unreachable=*/true);
      ReplaceInstWithInst(end, ReturnInst::Create(block->getContext()));
    }
  }

  LoopCode &code;
  bundle::Kernel &kernel;
  Simplifier &simplifier;
  bool hasLanes;
  Index depth;
  LoopCopy copy;
  std::vector<Loop *> shared;
  SmallPtrSet<BasicBlock *, 16> leadsToLoop;
  bundle::TeamVariant variant{{}, {}, true};
  /// The headers of the loops at whose ends the members meet.
  SmallVector<BasicBlock *> reducing;
  bool keepsElement = false;
};

} // namespace

Function *makeTeam(LoopCode &code, Simplifier &simplifier, bool hasLanes) {
  // A member that took only some of an inner loop's steps would miss a last value.
  bool onlyReduces = all_of(code.state, [](const StateField &field) {
    return field.kind == StateField::Kind::Reduction || field.kind == StateField::Kind::Key ||
           field.kind == StateField::Kind::Stamp;
  });
  if (code.loops.size() == code.nest.size() || code.nest.size() == bundle::maxLoopDepth ||
      !onlyReduces || !isPlainLoop(code))
    return nullptr;
  return TeamMaker(code, simplifier, hasLanes).run();
}

} // namespace tornado
