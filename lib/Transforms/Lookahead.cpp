// Lets a crew speed up an iteration that is one long chain, such as a row of a picture that draws
// from one generator.
//
// All members run the whole iteration alike. At an inner loop that stores nothing, each first works
// out one of the next steps, as far as that needs no earlier step. All then go through those steps
// in their order, and do only what is left. So the loop may carry anything, and no result is
// reordered.
#include "Steps.h"

#include "tornado/Analysis/Cycles.h"

#include <llvm/Analysis/LoopIterator.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace tornado {
namespace {

/// They have to fit local memory, for the widest subgroup.
constexpr unsigned mostPassedValues = 32;

void addBarrier(IRBuilder<> &builder) {
  createPseudo(builder, Pseudo::Barrier, builder.getVoidTy(), {});
}

/// The part of a step that needs no earlier one. It ends at the first branch that does.
class Prefix {
public:
  Prefix(const LoopCode &code, Loop &loop, const LoopInfo &loops) : code(code), loop(loop) {
    const LoopFacts facts = code.loops.lookup(loop.getHeader());
    LoopBlocksRPO order(&loop);
    order.perform(&loops);
    for (BasicBlock *block : order) {
      if (block != loop.getHeader() && !all_of(predecessors(block), [&](BasicBlock *from) {
            return instructions.contains(from->getTerminator());
          }))
        continue;
      blocks.push_back(block);
      for (Instruction &instruction : *block)
        if (auto *phi = dyn_cast<PHINode>(&instruction); phi && block == loop.getHeader()) {
          if (phi == facts.counter || (!facts.counter && facts.steps.contains(phi)))
            instructions.insert(phi);
        } else if (canComeEarly(instruction)) {
          add(instruction);
        }
    }
  }

  /// Whether it takes far longer than to pass its values on.
  bool pays() const {
    constexpr unsigned cyclesOfMeetings = 8, cyclesOfPassing = 4;
    unsigned cycles = 0, passed = 0;
    for (Instruction *value : dear) {
      cycles += cyclesOf(*value);
      passed += any_of(value->users(), [&](User *user) { return !instructions.contains(user); });
    }
    return passed <= mostPassedValues / 2 && cycles >= cyclesOfMeetings + passed * cyclesOfPassing;
  }

  std::vector<BasicBlock *> blocks;
  SmallPtrSet<Value *, 32> instructions;
  /// Those that are not quickly computed again from the counter.
  SetVector<Instruction *> dear;

private:
  bool canComeEarly(Instruction &instruction) const {
    if (instruction.mayHaveSideEffects() || tagOf(&instruction, Tag::Row) ||
        isPseudo(&instruction, Pseudo::Linked) || isPseudo(&instruction, Pseudo::GetState) ||
        any_of(instruction.operands(), [&](Value *operand) {
          return !loop.isLoopInvariant(operand) && !instructions.contains(operand);
        }))
      return false;
    if (!isa<LoadInst>(instruction))
      return true;
    // After a step that fails, a subscript may be anything. A launch proves only those of its
    // arrays.
    std::optional<Index> tag = tagOf(&instruction, Tag::Access);
    return tag ? code.kernel.arrays[code.kernel.accesses[*tag].array].storage ==
                     bundle::Storage::Shared
               : loop.getExitingBlock() != nullptr;
  }

  void add(Instruction &instruction) {
    instructions.insert(&instruction);
    if (instruction.getParent() != loop.getHeader() && !instruction.isTerminator() &&
        (isa<LoadInst, PHINode>(instruction) || cyclesOf(instruction) > 1 ||
         any_of(instruction.operands(),
                [&](Value *operand) { return dear.contains(dyn_cast<Instruction>(operand)); })))
      dear.insert(&instruction);
  }

  const LoopCode &code;
  const Loop &loop;
};

bool canLookAhead(const LoopCode &code, const Loop &loop) {
  if (!loop.isInnermost() || loop.getLoopDepth() <= code.nest.size() || !hasKnownSteps(code, loop))
    return false;
  return all_of(loop.blocks(), [&](BasicBlock *block) {
    auto staysOrFails = [&](BasicBlock *next) { return loop.contains(next) || isDeadEnd(next); };
    auto isHarmless = [&](Instruction &instruction) {
      bool leaves = any_of(instruction.users(),
                           [&](User *user) { return !loop.contains(cast<Instruction>(user)); });
      return (!instruction.mayHaveSideEffects() || isPseudo(&instruction, Pseudo::FailIf)) &&
             (!leaves || (isa<PHINode>(instruction) && block == loop.getHeader() &&
                          (code.loops.lookup(block).counter ||
                           !code.loops.lookup(block).steps.contains(cast<PHINode>(&instruction)))));
    };
    return (block == loop.getHeader() || all_of(successors(block), staysOrFails)) &&
           all_of(*block, isHarmless);
  });
}

/// Rewrites one loop of a copy into rounds, each of which takes as many steps as the crew has
/// members.
class RoundMaker {
public:
  RoundMaker(LoopCopy &copy, const Loop &loop, const Prefix &prefix)
      : copy(copy), prefix(prefix), builder(copy.function->getContext()),
        header(copy.of(loop.getHeader())), preheader(copy.of(loop.getLoopPreheader())),
        steps(copy, loop) {}

  /// Each value's calls of `PassOn` and `Passed`, which have no slot yet.
  std::vector<std::pair<CallInst *, CallInst *>> run() {
    // Counting erases phis, so this comes first.
    for (Value *original : prefix.instructions)
      if (auto *instruction = cast<Instruction>(original);
          !isa<PHINode>(original) || copy.of(instruction->getParent()) != header)
        early.insert(copy.of(instruction));
    counter = steps.countFromZero();
    auto *test = cast<BranchInst>(header->getTerminator());
    auto *comparison = cast<ICmpInst>(test->getCondition());
    Value *trips = comparison->getOperand(1);
    BasicBlock *exit = test->getSuccessor(1);
    BasicBlock *round = addBlock(), *start = addBlock(), *meeting = addBlock(), *end = addBlock();

    builder.SetInsertPoint(round);
    PHINode *first = carryAcrossRounds(meeting, end);
    builder.CreateCondBr(builder.CreateICmpULT(first, trips), start, exit);
    preheader->getTerminator()->replaceSuccessorWith(header, round);
    exit->replacePhiUsesWith(header, round);

    builder.SetInsertPoint(start);
    // Members with no step of their own repeat the last, which takes less time than going past.
    Value *own = builder.CreateBinaryIntrinsic(Intrinsic::smin,
                                               addCounters(builder, first, ask(Pseudo::Member)),
                                               addCounters(builder, trips, builder.getInt64(-1)));
    BasicBlock *ahead = copyPrefix(own, meeting);
    builder.SetInsertPoint(start);
    builder.CreateBr(ahead);

    builder.SetInsertPoint(meeting);
    addBarrier(builder);
    Value *next = addCounters(builder, first, ask(Pseudo::Members));
    comparison->setOperand(1, builder.CreateBinaryIntrinsic(Intrinsic::smin, next, trips));
    builder.CreateBr(header);
    test->setSuccessor(1, end);

    builder.SetInsertPoint(end);
    addBarrier(builder);
    first->setIncomingValueForBlock(end, next);
    builder.CreateBr(round);
    return passValues();
  }

private:
  BasicBlock *addBlock() { return BasicBlock::Create(builder.getContext(), "", copy.function); }
  Value *ask(Pseudo kind) { return createPseudo(builder, kind, builder.getInt64Ty(), {}); }

  /// Returns the first step of a round.
  PHINode *carryAcrossRounds(BasicBlock *meeting, BasicBlock *end) {
    for (PHINode &phi : header->phis()) {
      PHINode *outer = builder.CreatePHI(phi.getType(), 2, phi.getName());
      outer->copyMetadata(phi);
      phi.replaceUsesWithIf(outer, [&](Use &use) {
        return !is_contained(steps.blocks(), cast<Instruction>(use.getUser())->getParent());
      });
      outer->addIncoming(phi.getIncomingValueForBlock(preheader), preheader);
      outer->addIncoming(&phi, end);
      phi.setIncomingValueForBlock(preheader, outer);
      phi.replaceIncomingBlockWith(preheader, meeting);
    }
    return cast<PHINode>(counter->getIncomingValueForBlock(meeting));
  }

  /// Wherever the prefix ends, its copy goes on to `meeting`. The step must be one that the loop
  /// has. Returns the first block.
  BasicBlock *copyPrefix(Value *step, BasicBlock *meeting) {
    SmallVector<BasicBlock *> blocks;
    for (BasicBlock *original : prefix.blocks)
      ahead[copy.of(original)] = blocks.emplace_back(addBlock());
    ahead[counter] = step;
    auto canBeCopied = [&](Instruction &instruction) {
      // What counting has added to the header follows from the counter alone.
      return early.contains(&instruction) ||
             (instruction.getParent() == header && !isa<PHINode>(instruction) &&
              all_of(instruction.operands(), [&](Value *operand) {
                auto *source = dyn_cast<Instruction>(operand);
                return !source || source->getParent() != header || ahead.count(source);
              }));
    };
    for (auto [original, block] : zip(prefix.blocks, blocks)) {
      builder.SetInsertPoint(block);
      for (Instruction &instruction : *copy.of(original))
        if (canBeCopied(instruction))
          ahead[&instruction] = builder.Insert(instruction.clone(), instruction.getName());
      Instruction *branch = block->getTerminator() ?: builder.CreateBr(meeting);
      for (unsigned index = 0; index < branch->getNumSuccessors(); ++index)
        if (BasicBlock *next = branch->getSuccessor(index); next == header || !ahead.count(next))
          branch->setSuccessor(index, meeting);
      branch->setMetadata(LLVMContext::MD_loop, nullptr);
    }
    remapInstructionsInBlocks(blocks, ahead);
    if (auto *test = cast<BranchInst>(blocks[0]->getTerminator()); test->isConditional())
      test->setCondition(builder.getTrue());
    return blocks[0];
  }

  std::vector<std::pair<CallInst *, CallInst *>> passValues() {
    auto after = [&](Instruction *value) {
      builder.SetInsertPoint(value->getParent(), *value->getInsertionPointAfterDef());
    };
    std::vector<std::pair<CallInst *, CallInst *>> calls;
    for (Instruction *original : prefix.dear) {
      Instruction *value = copy.of(original);
      if (!value->getType()->isIntegerTy() && !value->getType()->isFloatingPointTy())
        continue;
      after(cast<Instruction>(ahead[value]));
      CallInst *giving = createPseudo(builder, Pseudo::PassOn, builder.getVoidTy(),
                                      {builder.getInt32(0), ahead[value]});
      after(value);
      CallInst *taking =
          createPseudo(builder, Pseudo::Passed, value->getType(), {builder.getInt32(0), counter});
      taking->takeName(value);
      value->replaceAllUsesWith(taking);
      calls.emplace_back(giving, taking);
    }
    return calls;
  }

  LoopCopy &copy;
  const Prefix &prefix;
  IRBuilder<> builder;
  BasicBlock *header, *preheader;
  Steps steps;
  PHINode *counter = nullptr;
  SmallPtrSet<Value *, 32> early;
  ValueToValueMapTy ahead;
};

/// All members store the same values. None may do so before the others have read what was there, or
/// read on while they are still at it.
void meetAroundStores(Function &function) {
  for (BasicBlock &block : function) {
    bool isStoring = false;
    for (Instruction &instruction : block)
      if ((tagOf(&instruction, Tag::Access) || instruction.isTerminator()) &&
          isa<StoreInst>(instruction) != isStoring) {
        IRBuilder<> builder(isStoring && isDeadEnd(&block) ? instruction.getPrevNode()
                                                           : &instruction);
        addBarrier(builder);
        isStoring = !isStoring;
      }
  }
}

/// A recursion's first level takes its arguments from elsewhere than the others do. That is known
/// on each way into its loop, so no level has to choose.
void makeChoicesOnEdges(Function &function) {
  DominatorTree dominators(function);
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    auto *choice = dyn_cast<SelectInst>(&instruction);
    auto *flag = choice ? dyn_cast<PHINode>(choice->getCondition()) : nullptr;
    if (!flag || choice->getType()->isPointerTy() ||
        !all_of(flag->incoming_values(), IsaPred<ConstantInt>))
      continue;
    BasicBlock *block = flag->getParent();
    if (!all_of(drop_begin(choice->operand_values()), [&](Value *side) {
          auto *source = dyn_cast<Instruction>(side);
          return !source || (isa<PHINode>(source) && source->getParent() == block) ||
                 dominators.properlyDominates(source->getParent(), block);
        }))
      continue;
    PHINode *chosen = PHINode::Create(choice->getType(), 2, choice->getName(), block->begin());
    for (auto [from, truth] : zip(flag->blocks(), flag->incoming_values()))
      chosen->addIncoming(choice->getOperand(cast<ConstantInt>(truth)->isOne() ? 1 : 2)
                              ->DoPHITranslation(block, from),
                          from);
    choice->replaceAllUsesWith(chosen);
    choice->eraseFromParent();
  }
}

void leaveOutputToLeader(Function &function) {
  for (Instruction *print : to_vector(make_pointer_range(instructions(function))))
    if (isPseudo(print, Pseudo::Print)) {
      IRBuilder<> builder(print);
      print->moveBefore(SplitBlockAndInsertIfThen(
          createPseudo(builder, Pseudo::Leads, builder.getInt1Ty(), {}), print, false));
    }
}

} // namespace

Function *makeLookahead(LoopCode &code, Simplifier &simplifier) {
  if (code.loops.size() == code.nest.size() ||
      any_of(instructions(code.function), std::mem_fn(&Instruction::isAtomic)) ||
      any_of(code.kernel.arrays,
             [](const bundle::Array &array) { return array.storage == bundle::Storage::Scratch; }))
    return nullptr;
  LoopCopy copy(code);
  bundle::LookaheadVariant variant;
  std::vector<std::vector<std::pair<CallInst *, WeakVH>>> passings;
  for (Loop *loop : copy.loops.getLoopsInPreorder()) {
    if (!canLookAhead(code, *loop))
      continue;
    Prefix prefix(code, *loop, copy.loops);
    if (!prefix.pays())
      continue;
    variant.loops.push_back(code.loops.lookup(loop->getHeader()).region);
    for (Instruction *value : prefix.dear)
      if (std::optional<Index> tag = tagOf(value, Tag::Access))
        variant.loads.push_back(*tag);
    append_range(passings.emplace_back(), RoundMaker(copy, *loop, prefix).run());
  }
  if (passings.empty())
    return nullptr;
  copy.openNest(code.nest.size());
  meetAroundStores(*copy.function);
  leaveOutputToLeader(*copy.function);
  simplifier.prune(*copy.function);
  simplifier.normaliseLoops(*copy.function);

  // Most values served only to compute others that are passed on.
  for (const auto &ofLoop : passings) {
    unsigned slots = 0;
    for (auto [giving, taking] : ofLoop)
      if (!taking) {
        giving->eraseFromParent();
      } else {
        Value *slot = ConstantInt::get(giving->getArgOperand(0)->getType(), slots++);
        giving->setArgOperand(0, slot);
        cast<CallInst>(taking)->setArgOperand(0, slot);
      }
    variant.passedValues = std::max(variant.passedValues, slots);
  }
  if (variant.passedValues == 0 || variant.passedValues > mostPassedValues)
    return nullptr;
  makeChoicesOnEdges(*copy.function);
  takeQuickMath(*copy.function);
  simplifier.normaliseLoops(*copy.function);
  isolateLoopTests(*copy.function);
  code.kernel.lookahead = variant;
  return copy.release();
}

} // namespace tornado
