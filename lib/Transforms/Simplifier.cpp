#include "Passes.h"

#include "tornado/Analysis/LlvmVersions.h"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/UnrollLoop.h>

using namespace llvm;

namespace tornado {
namespace {

/// Forwarding `h[a] += 1` into a later `h[a] += 2` would hide that each is an accumulation, and
/// merging the loads of two arrays would hide their subscripts.
void shieldAccesses(Function &function) {
  for (const MemoryAccess &access : MemoryAccess::allIn(function)) {
    Instruction *instruction = access.instruction;
    // Local variables are to become values, which the deep levels of a recursion never do.
    if (Value *root = access.address().root;
        instruction->isAtomic() || !nodeBits(access.type) ||
        (isa<AllocaInst, GlobalVariable>(root) && !tagOf(root, Tag::Elastic)))
      continue;
    IRBuilder<> builder(instruction);
    Value *pointer = access.pointer->get(), *alignment = builder.getInt64(access.alignment.value());
    CallInst *call = access.writes()
                         ? createPseudo(builder, Pseudo::Store, builder.getVoidTy(),
                                        {pointer, instruction->getOperand(0), alignment})
                         : createPseudo(builder, Pseudo::Load, access.type, {pointer, alignment});
    call->copyMetadata(*instruction);
    instruction->replaceAllUsesWith(call);
    instruction->eraseFromParent();
  }
}

void unshieldAccesses(Function &function) {
  for (Instruction &call : make_early_inc_range(instructions(function))) {
    IRBuilder<> builder(&call);
    Instruction *access = nullptr;
    if (isPseudo(&call, Pseudo::Store))
      access = builder.CreateAlignedStore(call.getOperand(1), call.getOperand(0),
                                          Align(constantArgument(&call, 2)));
    else if (isPseudo(&call, Pseudo::Load))
      access = builder.CreateAlignedLoad(call.getType(), call.getOperand(0),
                                         Align(constantArgument(&call, 1)));
    else
      continue;
    access->copyMetadata(call);
    call.replaceAllUsesWith(access);
    call.eraseFromParent();
  }
}

bool isMarked(const Loop &loop) {
  return any_of(loop.blocks(), [](BasicBlock *block) {
    return any_of(*block, [](Instruction &i) { return isCallOf(&i, marker::iteration); });
  });
}

bool unrollFully(Loop &loop, unsigned trips, FunctionAnalysisManager &analyses) {
  Function &function = *loop.getHeader()->getParent();
  UnrollLoopOptions options{};
  options.Count = trips;
  options.Force = true;
  return UnrollLoop(&loop, options, &analyses.getResult<LoopAnalysis>(function),
                    &analyses.getResult<ScalarEvolutionAnalysis>(function),
                    &analyses.getResult<DominatorTreeAnalysis>(function),
                    &analyses.getResult<AssumptionAnalysis>(function),
                    &analyses.getResult<TargetIRAnalysis>(function), nullptr,
                    /*PreserveLCSSA=*/true) == LoopUnrollResult::FullyUnrolled;
}

} // namespace

struct Simplifier::Managers {
  Managers() {
    builder.registerModuleAnalyses(modules);
    builder.registerCGSCCAnalyses(components);
    builder.registerFunctionAnalyses(functions);
    builder.registerLoopAnalyses(loops);
    builder.crossRegisterProxies(loops, functions, components, modules);
  }

  void run(Function &function, StringRef pipeline) {
    auto [entry, isNew] = pipelines.try_emplace(pipeline);
    if (isNew)
      cantFail(builder.parsePassPipeline(entry->second, pipeline));
    functions.clear();
    entry->second.run(function, functions);
    functions.clear();
  }

  PassBuilder builder;
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;
  StringMap<FunctionPassManager> pipelines;
};

Simplifier::Simplifier() : managers(std::make_unique<Managers>()) {}

Simplifier::~Simplifier() = default;

void Simplifier::tidy(Function &function) {
  managers->run(function, "sroa<modify-cfg>,instsimplify,simplifycfg,sroa<modify-cfg>,dce");
}

void Simplifier::combine(Function &function) {
  // Clang passes pairs of floats as vectors.
  static const std::string scalarizer = scalarizerPass();
  managers->run(function, "sroa<modify-cfg>," + scalarizer);
  shieldAccesses(function);
  managers->run(function,
                "early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,sroa<modify-cfg>,"
                "early-cse<memssa>,instcombine<no-verify-fixpoint>," +
                    scalarizer + ",adce,simplifycfg");
  unshieldAccesses(function);
}

void Simplifier::prepareForEvolution(Function &function) {
  managers->run(function, "early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,sroa<"
                          "modify-cfg>,early-cse<memssa>,loop-simplify");
}

void Simplifier::forget() { managers->functions.clear(); }

void Simplifier::normaliseLoops(Function &function) {
  managers->run(function, "lower-switch");
  // LLVM's pass breaks phis where one branch has both its edges in a cycle's headers.
  ReversePostOrderTraversal<Function *> order(&function);
  if (containsIrreducibleCFG<BasicBlock *>(order, LoopInfo(DominatorTree(function))))
    managers->run(function, "break-crit-edges,fix-irreducible");
  managers->run(function, "adce,loop-simplify,lcssa");
}

bool Simplifier::unrollOverLocals(Function &function) {
  constexpr unsigned mostTrips = 9, mostInstructions = 600;
  if (none_of(instructions(function), [](Instruction &i) { return isa<AllocaInst>(i); }))
    return false;
  managers->run(function, "loop-simplify,lcssa");
  auto [evolution, dominators, loops] = analyseLoops(function);
  bool changed = false;
  SmallVector<Loop *, 4> innermost = loops.getLoopsInPreorder();
  erase_if(innermost, [](Loop *loop) { return !loop->isInnermost(); });
  for (Loop *loop : innermost) {
    bool usesLocal = false;
    unsigned size = 0, trips = evolution.getSmallConstantTripCount(loop);
    for (BasicBlock *block : loop->blocks())
      for (Instruction &instruction : *block) {
        SmallVector<const Value *> objects;
        if (Value *pointer = getLoadStorePointerOperand(&instruction))
          getUnderlyingObjects(pointer, objects);
        usesLocal |= any_of(objects, IsaPred<AllocaInst>);
        ++size;
      }
    if (!usesLocal || isMarked(*loop) || !trips || trips > mostTrips ||
        trips * size > mostInstructions)
      continue;
    changed |= unrollFully(*loop, trips, managers->functions);
  }
  return changed;
}

bool Simplifier::unrollAround(Function &function,
                              function_ref<bool(const Instruction &)> isWanted) {
  constexpr unsigned mostTrips = 9;
  managers->run(function, "loop-simplify,lcssa");
  auto [evolution, dominators, loops] = analyseLoops(function);
  for (Instruction &instruction : instructions(function))
    if (Loop *loop = isWanted(instruction) ? loops.getLoopFor(instruction.getParent()) : nullptr)
      if (unsigned trips = evolution.getSmallConstantTripCount(loop);
          trips && trips <= mostTrips && !isMarked(*loop))
        return unrollFully(*loop, trips, managers->functions);
  return false;
}

void Simplifier::removeTailCalls(Function &function) { managers->run(function, "tailcallelim"); }

bool Simplifier::openSingleTrips(Function &function) {
  // The optimiser turns the test of such a loop into a flag that is true at first.
  auto hasFlagAsTest = [](const BasicBlock &block) {
    const auto *branch = dyn_cast<BranchInst>(block.getTerminator());
    const auto *flag =
        branch && branch->isConditional() ? dyn_cast<PHINode>(branch->getCondition()) : nullptr;
    return flag && flag->getParent() == &block && all_of(flag->operands(), IsaPred<Constant>);
  };
  for (bool changed = false;; changed = true) {
    if (none_of(function, hasFlagAsTest))
      return changed;
    managers->run(function, "loop-simplify,lcssa");
    auto [evolution, dominators, loops] = analyseLoops(function);
    SmallVector<Loop *, 4> all = loops.getLoopsInPreorder();
    auto single = find_if(reverse(all), [&, &counts = evolution](Loop *loop) {
      return hasFlagAsTest(*loop->getHeader()) && !isMarked(*loop) &&
             counts.getSmallConstantTripCount(loop) == 2;
    });
    if (single == all.rend() || !unrollFully(**single, 2, managers->functions))
      return changed;
  }
}

void Simplifier::prune(Function &function) {
  removeUnreachableBlocks(function);
  managers->run(function, "instsimplify,dce");
  for (BasicBlock &block : make_early_inc_range(function))
    ConstantFoldTerminator(&block);
  removeUnreachableBlocks(function);
  for (BasicBlock &block : make_early_inc_range(function))
    MergeBlockIntoPredecessor(&block);
}

std::tuple<ScalarEvolution &, DominatorTree &, LoopInfo &>
Simplifier::analyseLoops(Function &function) {
  FunctionAnalysisManager &analyses = managers->functions;
  analyses.clear();
  return {analyses.getResult<ScalarEvolutionAnalysis>(function),
          analyses.getResult<DominatorTreeAnalysis>(function),
          analyses.getResult<LoopAnalysis>(function)};
}

} // namespace tornado
