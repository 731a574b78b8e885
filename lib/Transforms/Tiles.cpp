// Finds contractions. The loops that write become the columns, whatever their place in the nest, so
// that each point is a start, one loop of steps, and an end. If a step takes only values of its row
// and values of its column, a tile of points can share them.
#include "LoopCopy.h"

#include "tornado/Analysis/Accumulation.h"
#include "tornado/Analysis/Analyses.h"

using namespace llvm;

namespace tornado {
namespace {

constexpr unsigned mostInputs = 6, mostCarried = 4, mostStepInstructions = 40;
enum Dependence : unsigned { OnRow = 1, OnColumn = 2, OnStep = 4, OnCarried = 8 };

class TileMaker {
public:
  TileMaker(LoopCode &code, Simplifier &simplifier)
      : code(code), kernel(code.kernel), simplifier(simplifier), copy(code) {}

  std::optional<TileParts> run() {
    if (!findLoops())
      return std::nullopt;
    copy.open(rootLoop(copy.loops), 0);
    for (const Loop *loop : columns)
      copy.open(*loop, 1);
    simplifier.prune(*copy.function);
    for (const auto &[array, accesses] : accessesOfWrittenArrays(kernel, code.function))
      if (!copy.promote(array))
        return std::nullopt;
    simplifier.prune(*copy.function);
    simplifier.normaliseLoops(*copy.function);
    if (!findSteps() || !makeParts())
      return std::nullopt;
    kernel.tiled = variant;
    return parts;
  }

private:
  Index tripsOf(const Loop *loop) const {
    const LoopFacts facts = code.loops.lookup(loop->getHeader());
    Index node = facts.counter && facts.region != bundle::none ? kernel.regions[facts.region].node
                                                               : bundle::none;
    return node != bundle::none && code.nodes.traits(node).isUniform() ? node : bundle::none;
  }

  /// The one inner loop that an access's address follows.
  const Loop *columnLoopOf(Instruction *access) const {
    const Expressions::Traits &traits =
        code.nodes.traits(kernel.accesses[*tagOf(access, Tag::Access)].offset);
    for (const Loop *loop = copy.loops.getLoopFor(access->getParent()); !loop->isOutermost();
         loop = loop->getParentLoop())
      if (!traits.isOpaque && traits.counters == (1U | 1U << (loop->getLoopDepth() - 1)))
        return loop;
    return nullptr;
  }

  bool carriesNothing(const Loop *loop) const {
    return hasSingleElement(loop->getHeader()->phis()) &&
           all_of(*loop->getHeader(), [&](Instruction &value) {
             return all_of(value.users(),
                           [&](User *user) { return loop->contains(cast<Instruction>(user)); });
           });
  }

  bool findLoops() {
    for (const auto &[array, accesses] : accessesOfWrittenArrays(kernel, code.function))
      for (Instruction *access : accesses) {
        const Loop *loop = columnLoopOf(access);
        if (!loop || !carriesNothing(loop) || tripsOf(loop) == bundle::none)
          return false;
        columns.insert(loop);
        variant.accesses.push_back({*tagOf(access, Tag::Access), loop->getLoopDepth() - 1});
      }
    SmallVector<Loop *, 4> others = copy.loops.getLoopsInPreorder();
    erase_if(others, [&](Loop *loop) { return loop->isOutermost() || columns.contains(loop); });
    if (columns.empty() || others.size() != 1 || tripsOf(others[0]) == bundle::none ||
        any_of(columns, [&](const Loop *loop) {
          return tripsOf(loop) != tripsOf(columns[0]) || any_of(columns, [&](const Loop *other) {
                   return other != loop && other->contains(loop);
                 });
        }))
      return false;
    variant.columns = code.loops[columns[0]->getHeader()].region;
    variant.steps = code.loops[others[0]->getHeader()].region;
    stepLevel = others[0]->getLoopDepth() - 1;
    return true;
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
      return constantArgument(value) ? OnColumn : OnRow;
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
                                load ? *tagOf(load, Tag::Access) : bundle::none, stepLevel});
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
        {counter, createPseudo(builder, Pseudo::Counter, counter->getType(), builder.getInt32(2))}};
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
      variant.carriedBytes += divideCeil(nodeBits(value->getType()), 8);
    }
    for (Value *value : concat<Value *>(carried, inputs))
      parts.slots.push_back(value->getType());
    parts.start = makePart(firsts, 0, false);
    parts.step = makePart(nexts, 0, true);
    for (auto [index, input] : enumerate(inputs))
      parts.inputs.push_back(makePart(input, carried.size() + index, false));
    if (!parts.start || !parts.step || is_contained(parts.inputs, nullptr) ||
        any_of(counter->users(), [&](User *user) {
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
    parts.end = copy.release();
    return true;
  }

  LoopCode &code;
  bundle::Kernel &kernel;
  Simplifier &simplifier;
  LoopCopy copy;
  SetVector<const Loop *> columns;
  Index stepLevel = 0;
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
