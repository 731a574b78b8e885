// Makes one function from the whole tree of loops, in which a launch chooses each loop's mapping.
//
// A crew of work-items enters each iteration of the marked loop. At an inner loop, the members that
// have come that far either all run it, leave it to their leader, or split into smaller crews that
// take every so many steps. The same rule then holds within each step. Mappings are constants when
// the kernel is built, so what the others would need falls away.
//
// Only a whole crew can meet, at a barrier or between launches, so a loop that needs meetings
// within its steps cannot be spread itself. The runtime proves which accesses need them.
#include "CrewResults.h"
#include "Leaders.h"
#include "Recomputation.h"
#include "Steps.h"
#include "Strips.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;
using Freedom = tornado::bundle::TreeLoop::Freedom;

namespace tornado {
namespace {

/// The members that run a piece of code together: one's place among them, and the logarithm of
/// their number.
struct Members {
  Value *place, *bits;
};

Instruction *failureIn(BasicBlock *block) {
  auto found = find_if(*block, [](Instruction &i) { return isPseudo(&i, Pseudo::Fail); });
  return found == block->end() ? nullptr : &*found;
}

/// The blocks of the loop itself, without those of the loops in it.
SmallVector<BasicBlock *> ownBlocks(const Loop &loop, const LoopInfo &loops) {
  return to_vector(make_filter_range(
      loop.blocks(), [&](BasicBlock *block) { return loops.getLoopFor(block) == &loop; }));
}

class PhaseMaker {
public:
  PhaseMaker(LoopCode &code, Simplifier &simplifier)
      : code(code), variant(code.kernel.phased), simplifier(simplifier), copy(code) {}

  Function *run() {
    for (BasicBlock *block : ReversePostOrderTraversal(&code.function))
      order.try_emplace(block, order.size());
    std::set<Index> recomputed = offerRecomputation(copy, variant.scratch);
    closeLoops();
    const Loop &root = *copy.loops.getLoopFor(code.nest[0]);
    copy.open(root, 0);
    IRBuilder<> builder(&*copy.function->getEntryBlock().getFirstInsertionPt());
    Members crew{createPseudo(builder, Pseudo::Member, builder.getInt64Ty(), {}),
                 ask(builder, Question::CrewBits, 0, {})};
    variant.loops = {{1, Freedom::Dimension}};
    for (BasicBlock &block : code.function)
      if (copy.loops.getLoopDepth(&block) <= 1)
        guarded.push_back({copy.of(&block), crew.place, 0});
    if (!mapChildren(root, 0, crew) ||
        none_of(drop_begin(variant.loops),
                [](bundle::TreeLoop loop) { return loop.freedom >= Freedom::Reducing; }))
      return nullptr;

    variant.strips = findStrips(code, copy.loops);
    std::erase_if(variant.strips,
                  [&](bundle::Strip strip) { return recomputed.contains(strip.access); });
    checkSharedExtremes(code, *copy.function);
    for (auto [block, member, loop] : guarded)
      for (Instruction *load : leaveStoresToLeader(*block, member, loop))
        noteRepeated(*load);
    countStoreFences();
    leaveAtOneEnd();
    simplifier.prune(*copy.function);
    simplifier.normaliseLoops(*copy.function);
    isolateLoopTests(*copy.function);
    return copy.release();
  }

private:
  /// With all values leaving loops through phis, an exit can get more predecessors.
  void closeLoops() {
    DominatorTree dominators(*copy.function);
    LoopInfo loops(dominators);
    for (Loop *loop : loops)
      for (Loop *inner : *loop)
        formLCSSARecursively(*inner, dominators, &loops, nullptr);
  }

  static Value *ask(IRBuilder<> &builder, Question question, Index loop, ArrayRef<Value *> given) {
    SmallVector<Value *> arguments{builder.getInt32(int(question)), builder.getInt32(loop)};
    append_range(arguments, given);
    return createPseudo(builder, Pseudo::Mapped,
                        builder.getIntNTy(question >= Question::GoesPast ? 1 : 64), arguments);
  }

  bool mapChildren(const Loop &loop, Index number, Members members) {
    // What surrounds a loop on the grid runs once for each of its steps. All accumulation is there,
    // since no value leaves such a loop.
    bool onlyLeadsOn =
        variant.loops[number].freedom == Freedom::Dimension && loop.getSubLoops().size() == 1 &&
        all_of(code.state, std::mem_fn(&StateField::bearsRepetition)) &&
        none_of(ownBlocks(loop, copy.loops), [](BasicBlock *block) {
          return any_of(*block,
                        [](Instruction &i) { return MemoryAccess::of(&i) && !isa<LoadInst>(i); });
        });
    SmallVector<const Loop *> children(loop.begin(), loop.end());
    sort(children, [&](const Loop *a, const Loop *b) {
      return order.lookup(a->getHeader()) < order.lookup(b->getHeader());
    });
    return all_of(children, [&](const Loop *inner) { return map(*inner, members, onlyLeadsOn); });
  }

  bool map(const Loop &loop, Members outside, bool mayBeDimension) {
    Index number = variant.loops.size();
    SmallVector<BasicBlock *> exits;
    loop.getUniqueExitBlocks(exits);
    erase_if(exits, isDeadEnd);
    for (BasicBlock *&exit : exits)
      for (PHINode &closed : make_early_inc_range((exit = copy.of(exit))->phis()))
        if (closed.use_empty())
          closed.eraseFromParent();
    if (exits.empty())
      return false;

    bool isCounted = hasKnownSteps(code, loop, /*hasSteadyBound=*/true),
         reloadsBound = isCounted && !hasKnownSteps(code, loop);
    if (reloadsBound)
      loadBoundOnce(copy, loop);
    Steps steps(copy, loop);
    Freedom freedom = exits.size() == 1 && exits[0]->phis().empty() && !steps.leavesValues()
                          ? Freedom::Sealed
                          : Freedom::None;
    variant.loops.push_back({code.loops.lookup(loop.getHeader()).region, freedom,
                             placeOf(loop.getHeader()->getTerminator()).line});
    variant.loops[number].needsSteadyBound = reloadsBound;
    Members within = outside;
    BasicBlock *afterFailure = exits[0];
    std::optional<std::vector<StepResult>> accumulations =
        isCounted ? steps.findResults() : std::nullopt;
    // Accumulations that nothing uses afterwards are no reason to share a loop.
    if (accumulations && accumulations->empty() == (freedom == Freedom::Sealed)) {
      CrewResults results(code.kernel, steps.blocks(), copy.of(loop.getLoopPreheader()),
                          std::move(*accumulations));
      if (results.arePossible(loop.isInnermost())) {
        freedom = freedom == Freedom::None          ? Freedom::Reducing
                  : mayBeDimension && !reloadsBound ? Freedom::Dimension
                                                    : Freedom::Independent;
        within = shareSteps(loop, {number, freedom}, steps, results, outside, exits[0]);
        afterFailure = steps.blocks()[0]->getTerminator()->getSuccessor(1);
      }
    }
    variant.loops[number].freedom = freedom;
    setTag(copy.of(loop.getHeader())->getTerminator(), Tag::TreeLoop, number);
    if (freedom != Freedom::None)
      enclose(loop, number, exits[0], freedom == Freedom::Reducing ? nullptr : outside.place);
    // The runtime lets no two members into one step of any other loop.
    bool mayHaveCrew =
        !loop.isInnermost() || freedom == Freedom::None || freedom == Freedom::Reducing;
    for (BasicBlock *block : ownBlocks(loop, copy.loops)) {
      leaveAtFailures(*copy.of(block), afterFailure);
      if (mayHaveCrew)
        guarded.push_back({copy.of(block), within.place, number});
    }
    return mapChildren(loop, number, within);
  }

  Members shareSteps(const Loop &loop, std::pair<Index, Freedom> described, Steps &steps,
                     CrewResults &results, Members outside, BasicBlock *exit) {
    auto [number, freedom] = described;
    BasicBlock *preheader = copy.of(loop.getLoopPreheader());
    PHINode *counter = steps.countFromZero();
    auto *test = cast<BranchInst>(counter->getParent()->getTerminator());
    Value *trips = cast<User>(test->getCondition())->getOperand(1);
    std::vector<CrewReduction> reductions = results.prepare(counter);

    IRBuilder<> builder(preheader->getTerminator());
    Value *place = freedom == Freedom::Dimension
                       ? createPseudo(builder, Pseudo::Counter, builder.getInt64Ty(),
                                      builder.getInt32(loop.getLoopDepth() - 1))
                       : static_cast<Value *>(builder.getInt64(0));
    Value *bits =
        ask(builder, Question::BitsWithin, number, {outside.bits, trips, builder.getInt64(0)});
    askingForInnerTrips[&loop].push_back(cast<CallInst>(bits));
    Value *first = ask(builder, Question::FirstStep, number, {outside.place, bits, place});
    Value *width = ask(builder, Question::StepWidth, number, {outside.bits, bits, trips});
    Value *member = ask(builder, Question::MemberWithin, number, {outside.place, bits});
    for (auto [value, name] :
         {std::pair{bits, "bits"}, {first, "first"}, {width, "width"}, {member, "member"}})
      value->setName(name);
    if (freedom != Freedom::Reducing && isAllOfItsParent(loop)) {
      tellParent(loop, trips);
      cast<User>(test->getCondition())
          ->setOperand(1, ask(builder, Question::EndOfSteps, number, {first, trips}));
    }
    counter->setIncomingValueForBlock(preheader, first);
    cast<User>(counter->getIncomingValueForBlock(copy.of(loop.getLoopLatch())))
        ->setOperand(1, width);
    if (!reductions.empty())
      for (BasicBlock *added : results.combine(exit, ask(builder, Question::IsSpread, number, {})))
        variant.loops[number].combinations +=
            count_if(*added, [](Instruction &i) { return isPseudo(&i, Pseudo::Share); });
    for (const CrewReduction &reduction : reductions)
      startOnce(reduction.phi, reduction.op, first, preheader);
    return {member, bits};
  }

  /// Whether the loop around it does nothing else that could be seen, and runs it equally long in
  /// each step.
  bool isAllOfItsParent(const Loop &loop) const {
    const Loop &parent = *loop.getParentLoop();
    const CountedLoop counted = *code.loops.lookup(loop.getHeader()).counted;
    auto onlyComputes = [](BasicBlock *block) {
      return none_of(successors(block), failureIn) &&
             none_of(*block, std::mem_fn(&Instruction::mayHaveSideEffects));
    };
    return !counted.reloadsBound && loop.isInnermost() && parent.getSubLoops().size() == 1 &&
           skippable.contains(&parent) && parent.isLoopInvariant(counted.start) &&
           parent.isLoopInvariant(counted.bound) && parent.isLoopInvariant(counted.step) &&
           all_of(ownBlocks(parent, copy.loops), onlyComputes);
  }

  /// Lets the parent's smaller crews fit the loop, and the members that have no step in it go past.
  void tellParent(const Loop &loop, Value *trips) {
    for (CallInst *question : askingForInnerTrips[loop.getParentLoop()]) {
      if (auto *counting = dyn_cast<Instruction>(trips);
          counting && !DominatorTree(*copy.function).dominates(counting, question))
        counting->moveBefore(question);
      question->setArgOperand(question->arg_size() - 1, trips);
    }
    variant.loops[skippable.lookup(loop.getParentLoop())].onlyRepeatsInner = true;
  }

  /// Puts fences around a loop. With a `member`, all but the leader can also go past it.
  void enclose(const Loop &loop, Index number, BasicBlock *exit, Value *member) {
    BasicBlock *preheader = copy.of(loop.getLoopPreheader());
    IRBuilder<> builder(exit->getContext());
    for (auto [next, place] : {std::pair{&*exit->getFirstInsertionPt(), FencePlace::AfterLoop},
                               {preheader->getTerminator(), FencePlace::BeforeLoop}}) {
      builder.SetInsertPoint(next);
      createPseudo(builder, Pseudo::Fence, builder.getVoidTy(),
                   {builder.getInt32(number), builder.getInt32(int(place))});
    }
    if (!member)
      return;
    auto *skips =
        cast<CallInst>(ask(builder, Question::GoesPast, number, {member, builder.getInt64(0)}));
    skippable[&loop] = number;
    askingForInnerTrips[&loop].push_back(skips);
    BasicBlock *entry = preheader->splitBasicBlock(preheader->getTerminator());
    ReplaceInstWithInst(preheader->getTerminator(), BranchInst::Create(exit, entry, skips));
  }

  /// Others may wait for a member that fails, so it only leaves its loop. The launch is undone.
  static void leaveAtFailures(BasicBlock &block, BasicBlock *exit) {
    Instruction *branch = block.getTerminator();
    for (unsigned index = 0; index < branch->getNumSuccessors(); ++index) {
      Instruction *failure = failureIn(branch->getSuccessor(index));
      if (!failure)
        continue;
      IRBuilder<> builder(BasicBlock::Create(block.getContext(), "", block.getParent()));
      noteFault(builder, builder.getTrue(), bundle::Fault(constantArgument(failure)));
      builder.CreateBr(exit);
      for (PHINode &phi : exit->phis())
        phi.addIncoming(Constant::getNullValue(phi.getType()), builder.GetInsertBlock());
      failure->getParent()->removePredecessor(&block, /*KeepOneInputPHIs=*/true);
      branch->setSuccessor(index, builder.GetInsertBlock());
    }
  }

  /// All members come to the failures that are left. They go to the function's end from there, as
  /// a return would pass by what the skeleton puts at that place.
  void leaveAtOneEnd() {
    auto *end = BasicBlock::Create(copy.function->getContext());
    for (BasicBlock &block : *copy.function) {
      if (Instruction *failure = failureIn(&block)) {
        IRBuilder<> builder(failure);
        noteFault(builder, builder.getTrue(), bundle::Fault(constantArgument(failure)));
        failure->eraseFromParent();
      }
      if (succ_empty(&block))
        ReplaceInstWithInst(block.getTerminator(), BranchInst::Create(end));
    }
    end->insertInto(copy.function);
    ReturnInst::Create(end->getContext(), end);
  }

  void countStoreFences() {
    for (Instruction &fence : instructions(*copy.function))
      if (isPseudo(&fence, Pseudo::Fence) &&
          FencePlace(constantArgument(&fence, 1)) == FencePlace::BesideStores)
        ++variant.loops[constantArgument(&fence)].storeFences;
  }

  void noteRepeated(const Instruction &load) {
    if (std::optional<Index> local = tagOf(&load, Tag::Local))
      variant.repeatedLoads.push_back(code.kernel.accesses.size() + *local);
    else if (std::optional<Index> tag = tagOf(&load, Tag::Access))
      variant.repeatedLoads.push_back(*tag);
  }

  struct GuardedBlock {
    BasicBlock *block;
    Value *member;
    Index loop;
  };

  LoopCode &code;
  bundle::PhasedVariant &variant;
  Simplifier &simplifier;
  LoopCopy copy;
  std::vector<GuardedBlock> guarded;
  /// The numbers of the loops that a member can go past.
  DenseMap<const Loop *, Index> skippable;
  /// A loop's questions whose last argument is the length of a loop that it only repeats.
  DenseMap<const Loop *, SmallVector<CallInst *, 2>> askingForInnerTrips;
  /// Of the original's blocks. Within a step, none leads to an earlier one.
  DenseMap<const BasicBlock *, unsigned> order;
};

/// Whether the dimensions of the nest already offer all the parallelism that there is.
bool isPerfectNest(const LoopCode &code) {
  // A loop whose steps all update one element is no dimension, but those within it can be spread.
  auto skipsMiddleLoop = [&](const bundle::Access &access) {
    unsigned counters = code.nodes.traits(access.offset).counters | 1;
    return !isMask_32(counters);
  };
  return code.loops.size() == code.nest.size() && code.kernel.phased.scratch.empty() &&
         none_of(code.kernel.accesses, [&](const bundle::Access &access) {
           return access.writes() && (access.checkable || skipsMiddleLoop(access));
         });
}

/// Whether the runtime can tell of each access which others it may meet.
bool canBeFollowed(const LoopCode &code) {
  const bundle::Kernel &kernel = code.kernel;
  for (const MemoryAccess &access : MemoryAccess::allIn(code.function))
    if (access.instruction->isAtomic() &&
        (!access.instruction->use_empty() || scratchOf(kernel, *access.instruction)))
      return false;
  // After a failure, a local array may hold anything, and nothing checks its subscripts.
  auto isUnchecked = [&](const bundle::Access &access) {
    return access.region == 0 || (kernel.mayFail && code.nodes.traits(access.offset).isOpaque);
  };
  return none_of(kernel.phased.localAccesses, isUnchecked) &&
         none_of(kernel.accesses, [&](const bundle::Access &access) {
           bundle::Storage storage = kernel.arrays[access.array].storage;
           return storage != bundle::Storage::Rows && storage != bundle::Storage::Shared &&
                  isUnchecked(access);
         });
}

} // namespace

Function *makePhases(LoopCode &code, Simplifier &simplifier) {
  if (code.loops.size() == 1 || code.kernel.carried != bundle::Carried::Nothing ||
      isPerfectNest(code) || code.checksScratchScalars || !code.namedInitials.empty() ||
      !code.kernel.outputs.empty() || !canBeFollowed(code))
    return nullptr;
  LoopInfo loops((DominatorTree(code.function)));
  if (loops.getTopLevelLoops().size() != 1 ||
      any_of(loops.getLoopsInPreorder(),
             [](const Loop *loop) { return loop->getLoopDepth() > bundle::maxLoopDepth; }))
    return nullptr;
  return PhaseMaker(code, simplifier).run();
}

} // namespace tornado
