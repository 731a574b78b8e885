// Lets a crew of work-items share one iteration of the nest. All of them run what lies between its
// inner loops, each takes every so many steps of those, and they combine what the loops accumulate.
// A member takes several steps at once, in lanes. On a CPU, a crew has one member.
#include "CrewResults.h"
#include "Deferral.h"
#include "Steps.h"

#include <llvm/Analysis/PostDominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace tornado {
namespace {

/// A copy of the loop takes a step in each lane while there are enough, and leaves it the rest.
/// The header is the first of the blocks.
void precedeWithLanes(ArrayRef<BasicBlock *> loop, BasicBlock *preheader, PHINode *counter,
                      ArrayRef<CrewReduction> reductions) {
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
  builder.SetInsertPoint(blocks[0], blocks[0]->getFirstInsertionPt());
  Instruction *own = addCounters(builder, first, lane);
  first->replaceUsesWithIf(own,
                           [&](Use &use) { return use.getUser() != own && use.getUser() != next; });
  auto *test = cast<BranchInst>(blocks[0]->getTerminator());
  builder.SetInsertPoint(test);
  test->setCondition(builder.CreateICmpULT(addCounters(builder, first, lastLane),
                                           cast<User>(test->getCondition())->getOperand(1)));
  test->setSuccessor(1, between);

  setTag(counter, Tag::Remainder, 0);
  counter->setIncomingValueForBlock(between, first);
  builder.SetInsertPoint(between->getTerminator());
  for (const CrewReduction &reduction : reductions) {
    auto *lanes = cast<PHINode>(wide[reduction.phi]);
    startOnce(lanes, reduction.op, lane, preheader);
    reduction.phi->setIncomingValueForBlock(
        between, createPseudo(builder, Pseudo::Fold, lanes->getType(),
                              {builder.getInt32(int(reduction.op)),
                               reduction.emitContribution(builder, lanes)}));
  }
}

class CrewMaker {
public:
  CrewMaker(LoopCode &code, Simplifier &simplifier, bool hasLanes)
      : code(code), kernel(code.kernel), simplifier(simplifier), hasLanes(hasLanes),
        depth(code.nest.size()), copy(code),
        shared(copy.loops.getLoopFor(code.nest.back())->getSubLoops()) {}

  Function *run() {
    if (shared.empty() || !all_of(shared, [&](Loop *loop) {
          return hasKnownSteps(code, *loop) && loop->getUniqueExitBlock();
        }))
      return nullptr;
    copy.openNest(depth);
    findWhatLeadsToLoops();
    const auto written = accessesOfWrittenArrays(kernel, code.function);
    for (const auto &[array, accesses] : written)
      if (!assign(array, accesses))
        return nullptr;
    variant.mayDefer = !keepsElement &&
                       any_of(make_second_range(written),
                              [&](const auto &accesses) { return offerDeferral(copy, accesses); });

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
    skipDeferredStores(*copy.function);
    simplifier.prune(*copy.function);
    simplifier.normaliseLoops(*copy.function);
    isolateLoopTests(*copy.function);
    variant.hasLanes = hasLanes;
    kernel.crew = variant;
    return copy.release();
  }

private:
  void findWhatLeadsToLoops() {
    for (Loop *loop : shared)
      for (BasicBlock *block : inverse_depth_first(copy.of(loop->getLoopLatch())))
        leadsToLoop.insert(block);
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
    BasicBlock *preheader = copy.of(loop.getLoopPreheader()), *latch = copy.of(loop.getLoopLatch());
    Steps steps(copy, loop);
    std::optional<std::vector<StepResult>> accumulations = steps.findResults();
    // Lanes are combined by an operator alone.
    if (accumulations && any_of(*accumulations, [](auto &one) { return !one.payloads.empty(); }))
      accumulations.reset();
    if (!accumulations)
      return false;
    CrewResults results(kernel, steps.blocks(), preheader, std::move(*accumulations));
    if (!results.arePossible(loop.isInnermost()))
      return false;

    IRBuilder<> builder(preheader->getTerminator());
    Value *member = createPseudo(builder, Pseudo::Member, builder.getInt64Ty(), {});
    PHINode *counter = steps.countFromZero();
    std::vector<CrewReduction> reductions = results.prepare(counter);
    counter->setIncomingValueForBlock(preheader, member);
    cast<User>(counter->getIncomingValueForBlock(latch))
        ->setOperand(1, createPseudo(builder, Pseudo::Members, builder.getInt64Ty(), {}));

    for (BasicBlock *block : results.combine(copy.of(loop.getUniqueExitBlock())))
      leadsToLoop.insert(block);
    for (const CrewReduction &reduction : reductions)
      startOnce(reduction.phi, reduction.op, member, preheader);
    if (hasLanes)
      precedeWithLanes(steps.blocks(), preheader, counter, reductions);
    if (!reductions.empty())
      reducing.push_back(loop.getHeader());
    variant.loops.push_back(facts.region);
    return true;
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
  bundle::CrewVariant variant{{}, {}, true};
  /// The headers of the loops at whose ends the members meet.
  SmallVector<BasicBlock *> reducing;
  bool keepsElement = false;
};

/// A member that took only some of an inner loop's steps would miss a last value.
bool onlyReduces(const LoopCode &code) {
  return all_of(code.state, [](const StateField &field) {
    return field.kind == StateField::Kind::Reduction || field.kind == StateField::Kind::Key ||
           field.kind == StateField::Kind::Stamp;
  });
}

} // namespace

Function *makeCrew(LoopCode &code, Simplifier &simplifier, bool hasLanes) {
  if (code.loops.size() == code.nest.size() || code.nest.size() == bundle::maxLoopDepth ||
      !onlyReduces(code) || !isPlainLoop(code, RowAccess::Reading))
    return nullptr;
  return CrewMaker(code, simplifier, hasLanes).run();
}

} // namespace tornado
