// Cuts a contraction into parts, so that each point is a start, one loop of steps, and an end. If a
// step takes only values of its row and values of its column, a tile of points can share them.
#include "Contraction.h"

#include "tornado/Analysis/Accumulation.h"
#include "tornado/Analysis/Analyses.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace tornado {
namespace {

constexpr unsigned mostInputs = 6, mostCarried = 4, mostStepInstructions = 40;
enum Role : unsigned { Row, Column, Step, Roles };
enum Dependence : unsigned {
  OnRow = 1 << Row,
  OnColumn = 1 << Column,
  OnStep = 1 << Step,
  OnCarried = 1 << Roles
};

/// Until the counters are split, each of the loops that share a role has one of its own.
unsigned counterOf(Role role, unsigned level) { return level * Roles + role; }
Role roleOf(const Value *counter) { return Role(constantArgument(counter) % Roles); }

bool usesSteps(Function &part) {
  return any_of(instructions(part), [](Instruction &instruction) {
    return isPseudo(&instruction, Pseudo::Counter) && roleOf(&instruction) == Step &&
           !instruction.use_empty();
  });
}

class TileMaker {
public:
  TileMaker(LoopCode &code, Simplifier &simplifier)
      : code(code), kernel(code.kernel), simplifier(simplifier), copy(code) {}

  std::optional<TileParts> run() {
    std::optional<Contraction> found = findContraction(code, copy.loops);
    if (!found)
      return std::nullopt;
    roles = std::move(*found);
    openLoops();
    simplifier.prune(*copy.function);
    for (const auto &[array, accesses] : accessesOfWrittenArrays(kernel, code.function))
      if (!copy.promote(array))
        return std::nullopt;
    simplifier.prune(*copy.function);
    turnBranchesIntoChoices();
    simplifier.prune(*copy.function);
    simplifier.normaliseLoops(*copy.function);
    if (!findSteps() || !makeParts())
      return std::nullopt;
    std::vector<Function *> withCounters = parts.inputs;
    withCounters.insert(withCounters.end(), {parts.start, parts.end});
    for (Function *part : withCounters) {
      splitCounters(*part);
      leaveRowsToFirstColumn(*part);
    }
    variant.rowLevels = roles.rowLevels;
    variant.columns = code.loops[roles.columns[0]->getHeader()].region;
    for (const Loop *loop : roles.steps)
      variant.steps.push_back(code.loops[loop->getHeader()].region);
    variant.accesses = roles.writtenAccesses;
    kernel.tiled = variant;
    return parts;
  }

private:
  /// Leaves only the innermost loop of steps.
  void openLoops() {
    DominatorTree dominators(*copy.function);
    LoopInfo loops(dominators);
    if (roles.steps.size() > 1)
      formLCSSARecursively(*loops.getLoopFor(copy.of(roles.steps[0]->getHeader())), dominators,
                           &loops, nullptr);
    for (unsigned level = 0; level < roles.rowLevels; ++level)
      copy.open(*copy.loops.getLoopFor(code.nest[level]), counterOf(Row, level));
    for (const Loop *loop : roles.columns)
      copy.open(*loop, Column);
    for (auto [level, loop] : enumerate(drop_end(roles.steps)))
      copy.open(*loop, counterOf(Step, level));
  }

  /// Where a condition guards only arithmetic, as it does once an element is kept in a value.
  void turnBranchesIntoChoices() {
    for (BasicBlock &block : *copy.function) {
      BasicBlock *head = block.getSinglePredecessor(), *join = block.getSingleSuccessor();
      auto *branch = head ? dyn_cast<BranchInst>(head->getTerminator()) : nullptr;
      if (!branch || !join || !is_contained(successors(head), join) || !join->hasNPredecessors(2) ||
          !all_of(drop_end(block), [](Instruction &i) {
            return !i.mayReadOrWriteMemory() && isSafeToSpeculativelyExecute(&i);
          }))
        continue;
      hoistAllInstructionsInto(head, branch, &block);
      IRBuilder<> builder(branch);
      for (PHINode &phi : make_early_inc_range(join->phis())) {
        auto via = [&](unsigned side) {
          return phi.getIncomingValueForBlock(branch->getSuccessor(side) == join ? head : &block);
        };
        phi.replaceAllUsesWith(builder.CreateSelect(branch->getCondition(), via(0), via(1)));
        phi.eraseFromParent();
      }
      branch->setCondition(builder.getTrue());
    }
  }

  /// Has the counter of each loop follow from the row's or the step's number.
  void splitCounters(Function &part) const {
    std::array<std::vector<Index>, Roles> counts;
    for (BasicBlock *header : ArrayRef(code.nest).take_front(roles.rowLevels))
      counts[Row].push_back(uniformTripsOf(code, copy.loops.getLoopFor(header)));
    for (const Loop *loop : roles.steps)
      counts[Step].push_back(uniformTripsOf(code, loop));
    for (Instruction *counter : to_vector(make_pointer_range(instructions(part)))) {
      if (!isPseudo(counter, Pseudo::Counter) || counts[roleOf(counter)].size() < 2)
        continue;
      // Tiles have narrow counters, which divide much faster.
      IRBuilder<> builder(counter);
      auto narrow = [&](Pseudo kind, Index argument) {
        return builder.CreateTrunc(
            createPseudo(builder, kind, counter->getType(), builder.getInt32(argument)),
            builder.getInt32Ty());
      };
      unsigned level = constantArgument(counter) / Roles;
      Value *value = narrow(Pseudo::Counter, roleOf(counter));
      for (Index count : drop_begin(counts[roleOf(counter)], level + 1))
        value = builder.CreateUDiv(value, narrow(Pseudo::Uniform, count));
      if (level)
        value = builder.CreateURem(value, narrow(Pseudo::Uniform, counts[roleOf(counter)][level]));
      counter->replaceAllUsesWith(builder.CreateSExt(value, counter->getType()));
      counter->eraseFromParent();
    }
  }

  /// The device's compiler then drops what the other points would compute for them.
  void leaveRowsToFirstColumn(Function &part) const {
    for (const MemoryAccess &access : MemoryAccess::allIn(part)) {
      Instruction *instruction = access.instruction;
      std::optional<Index> tag = tagOf(instruction, Tag::Access);
      auto array = roles.arraysOfRows.find(tag ? kernel.accesses[*tag].array : bundle::none);
      if (array == roles.arraysOfRows.end())
        continue;
      IRBuilder<> builder(instruction);
      Value *isUsed = builder.CreateIsNull(
          createPseudo(builder, Pseudo::Counter, builder.getInt64Ty(), builder.getInt32(Column)));
      for (Index guard : array->second)
        isUsed = builder.CreateAnd(isUsed, createPseudo(builder, Pseudo::Uniform, isUsed->getType(),
                                                        builder.getInt32(guard)));
      BasicBlock *head = instruction->getParent();
      Instruction *end = SplitBlockAndInsertIfThen(isUsed, instruction, /*Unreachable=*/false);
      if (isa<LoadInst>(instruction)) {
        builder.SetInsertPoint(instruction);
        PHINode *loaded = builder.CreatePHI(access.type, 2);
        instruction->replaceAllUsesWith(loaded);
        loaded->addIncoming(instruction, end->getParent());
        loaded->addIncoming(Constant::getNullValue(access.type), head);
      }
      instruction->moveBefore(end);
    }
  }

  /// Every point must run all the steps, and all of a step.
  bool findSteps() {
    BasicBlock &entry = copy.function->getEntryBlock();
    header = entry.getSingleSuccessor();
    auto *test = header ? dyn_cast<BranchInst>(header->getTerminator()) : nullptr;
    if (!test || !test->isConditional() || test->getSuccessor(0)->getSingleSuccessor() != header)
      return false;
    body = test->getSuccessor(0);
    for (PHINode &phi : header->phis())
      if (tagOf(&phi, Tag::Counter))
        counter = &phi;
      else
        carried.push_back(&phi);
    return counter && !carried.empty() && carried.size() <= mostCarried;
  }

  unsigned dependenceOf(Value *value) {
    auto *instruction = dyn_cast<Instruction>(value);
    if (!instruction || isa<PHINode>(value))
      return !instruction ? 0 : value == counter ? OnStep : OnCarried;
    if (isPseudo(value, Pseudo::Counter))
      return 1U << roleOf(value);
    if (auto found = dependences.find(value); found != dependences.end())
      return found->second;
    unsigned all = 0;
    for (Value *operand : instruction->operands())
      all |= dependenceOf(operand);
    return dependences[value] = all;
  }

  LoadInst *loadBehind(Value *value) {
    ValueSet operands;
    operands.insert(value);
    for (std::size_t next = 0; next < operands.size(); ++next)
      if (auto *load = dyn_cast<LoadInst>(operands[next]);
          load && tagOf(load, Tag::Access) && dependenceOf(load) & OnStep)
        return load;
      else if (auto *instruction = dyn_cast<Instruction>(operands[next]);
               instruction && !isa<PHINode>(instruction))
        operands.insert(instruction->op_begin(), instruction->op_end());
    return nullptr;
  }

  /// Walks back from what a step leaves to the values of one row or one column.
  bool findInputs() {
    ValueSet step;
    for (Value *value : carried)
      step.insert(cast<PHINode>(value)->getIncomingValueForBlock(body));
    for (std::size_t next = 0; next < step.size(); ++next) {
      Value *value = step[next];
      unsigned dependence = dependenceOf(value);
      bool isOneSided =
          !(dependence & OnCarried) && (dependence & (OnRow | OnColumn)) != (OnRow | OnColumn);
      if (isa<PHINode>(value) && value != counter)
        continue;
      if (isOneSided && (dependence || isa<LoadInst>(value)) && !value->getType()->isIntegerTy(1))
        inputs.push_back(value);
      else if (isa<LoadInst>(value))
        return false;
      else if (auto *instruction = dyn_cast<Instruction>(value))
        step.insert(instruction->op_begin(), instruction->op_end());
    }
    unsigned shared = 0;
    for (Value *input : inputs) {
      LoadInst *load = loadBehind(input);
      shared |= load ? dependenceOf(input) : 0;
      variant.inputs.push_back({(dependenceOf(input) & OnColumn) != 0,
                                unsigned(divideCeil(PowerOf2Ceil(nodeBits(input->getType())), 8)),
                                load ? *tagOf(load, Tag::Access) : bundle::none,
                                roles.steps.back()->getLoopDepth() - 1});
    }
    return shared == (OnRow | OnColumn | OnStep) && inputs.size() <= mostInputs &&
           step.size() <= mostStepInstructions;
  }

  /// A function that gives these values to the slots from `firstSlot` on.
  Function *makePart(ArrayRef<Value *> results, unsigned firstSlot, bool takesSlots) {
    LLVMContext &context = code.function.getContext();
    Function *part =
        Function::Create(FunctionType::get(Type::getVoidTy(context), false),
                         GlobalValue::InternalLinkage, "part", code.function.getParent());
    IRBuilder<> builder(BasicBlock::Create(context, "", part));
    builder.SetInsertPoint(builder.CreateRetVoid());
    DenseMap<Value *, Value *> known{
        {counter, createPseudo(builder, Pseudo::Counter, counter->getType(),
                               builder.getInt32(counterOf(Step, roles.steps.size() - 1)))}};
    for (auto [slot, value] : enumerate(concat<Value *>(carried, inputs)))
      if (takesSlots)
        known[value] =
            createPseudo(builder, Pseudo::Input, value->getType(), builder.getInt32(slot));
    for (Value *result : results) {
      Value *value = recompute(result, builder, known, /*mayLoad=*/true);
      if (!value)
        return nullptr;
      createPseudo(builder, Pseudo::Output, builder.getVoidTy(),
                   {builder.getInt32(firstSlot++), value});
    }
    return part;
  }

  bool makeParts() {
    if (!findInputs())
      return false;
    SmallVector<Value *> firsts, nexts;
    for (Value *value : carried) {
      firsts.push_back(
          cast<PHINode>(value)->getIncomingValueForBlock(&copy.function->getEntryBlock()));
      nexts.push_back(cast<PHINode>(value)->getIncomingValueForBlock(body));
      if (dependenceOf(nexts.back()) & OnColumn)
        variant.carriedBytes += divideCeil(nodeBits(value->getType()), 8);
    }
    for (Value *value : concat<Value *>(carried, inputs))
      parts.slots.push_back(value->getType());
    parts.start = makePart(firsts, 0, false);
    parts.step = makePart(nexts, 0, true);
    for (auto [index, input] : enumerate(inputs))
      parts.inputs.push_back(makePart(input, carried.size() + index, false));
    if (!parts.start || !parts.step || usesSteps(*parts.start) || usesSteps(*parts.step) ||
        is_contained(parts.inputs, nullptr) || any_of(counter->users(), [&](User *user) {
          return !is_contained({header, body}, cast<Instruction>(user)->getParent());
        }))
      return false;

    IRBuilder<> builder(copy.function->getEntryBlock().getTerminator());
    for (auto [slot, value] : enumerate(carried))
      cast<PHINode>(value)->setIncomingValueForBlock(
          builder.GetInsertBlock(),
          createPseudo(builder, Pseudo::Input, value->getType(), builder.getInt32(slot)));
    cast<BranchInst>(header->getTerminator())->setCondition(builder.getFalse());
    simplifier.prune(*copy.function);
    simplifier.normaliseLoops(*copy.function);
    if (usesSteps(*copy.function))
      return false;
    parts.end = copy.release();
    return true;
  }

  LoopCode &code;
  bundle::Kernel &kernel;
  Simplifier &simplifier;
  LoopCopy copy;
  Contraction roles;
  BasicBlock *header = nullptr, *body = nullptr;
  PHINode *counter = nullptr;
  SmallVector<Value *> carried, inputs;
  DenseMap<Value *, unsigned> dependences;
  bundle::TiledVariant variant;
  TileParts parts;
};

} // namespace

std::optional<TileParts> makeTiles(LoopCode &code, Simplifier &simplifier) {
  if (code.loops.size() < 3 || !code.state.empty() || !isPlainLoop(code))
    return std::nullopt;
  return TileMaker(code, simplifier).run();
}

} // namespace tornado
