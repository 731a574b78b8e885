#include "Passes.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace tornado {
namespace {

/// Forwarding `h[a] += 1` into a later `h[a] += 2` would hide that each is an accumulation.
void shieldStores(Function &function) {
  for (const MemoryAccess &access : MemoryAccess::allIn(function)) {
    auto *store = dyn_cast<StoreInst>(access.instruction);
    if (!store || !access.type->isSingleValueType() || access.type->isVectorTy() ||
        isa<AllocaInst>(access.address().root))
      continue;
    IRBuilder<> builder(store);
    createPseudo(builder, Pseudo::Store, builder.getVoidTy(),
                 {store->getPointerOperand(), store->getValueOperand(),
                  builder.getInt64(access.alignment.value())});
    store->eraseFromParent();
  }
}

void unshieldStores(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function)))
    if (isPseudo(&instruction, Pseudo::Store)) {
      IRBuilder<>(&instruction)
          .CreateAlignedStore(instruction.getOperand(1), instruction.getOperand(0),
                              Align(constantArgument(&instruction, 2)));
      instruction.eraseFromParent();
    }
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

Simplifier::Simplifier() : managers(std::make_unique<Managers>()) {
  // Clang passes pairs of floats as vectors.
  if (cl::Option *option = cl::getRegisteredOptions().lookup("scalarize-load-store");
      option && !option->getNumOccurrences())
    option->addOccurrence(0, option->ArgStr, "true");
}

Simplifier::~Simplifier() = default;

void Simplifier::tidy(Function &function) {
  managers->run(function, "sroa<modify-cfg>,instsimplify,simplifycfg,sroa<modify-cfg>,dce");
}

void Simplifier::combine(Function &function) {
  managers->run(function, "sroa<modify-cfg>,scalarizer");
  shieldStores(function);
  managers->run(function,
                "early-cse<memssa>,instcombine<no-verify-fixpoint>,jump-threading,simplifycfg,"
                "early-cse<memssa>,instcombine<no-verify-fixpoint>,scalarizer,adce,simplifycfg");
  unshieldStores(function);
}

void Simplifier::normaliseLoops(Function &function) {
  managers->run(function, "lower-switch,fix-irreducible,adce,loop-simplify,lcssa");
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
