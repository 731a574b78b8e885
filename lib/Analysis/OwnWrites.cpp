// Expression templates fill their result through pointers that they keep in helper objects. Those
// pointers can be followed once the helpers are inlined, which is done on a copy.
#include "tornado/Analysis/OwnWrites.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace tornado {
namespace {

/// A kernel that comes to such a block fails, and the host runs the loop.
bool endsProgram(const BasicBlock &block) { return isa<UnreachableInst>(block.getTerminator()); }

/// Inlines one level of calls, and returns whether there were any.
bool inlineOneLevel(Function &function) {
  SmallVector<CallBase *> calls;
  for (Instruction &instruction : instructions(function))
    if (auto *call = dyn_cast<CallBase>(&instruction); call && !endsProgram(*call->getParent()))
      if (Function *callee = call->getCalledFunction();
          callee && !callee->isDeclaration() && !callee->isInterposable())
        calls.push_back(call);
  return count_if(calls, [](CallBase *call) {
    InlineFunctionInfo info;
    return InlineFunction(*call, info).isSuccess();
  });
}

/// All that such a function writes is `errno`.
bool callsMath(const CallBase &call, const TargetLibraryInfo &library) {
  LibFunc known{};
  return library.getLibFunc(call, known) && call.getType()->isFloatingPointTy() &&
         none_of(call.args(), [](Value *argument) { return argument->getType()->isPointerTy(); });
}

bool isOwnWrite(Instruction &instruction, bool isConstructor, const TargetLibraryInfo &library) {
  Value *place = nullptr;
  if (auto *store = dyn_cast<StoreInst>(&instruction))
    place = store->getPointerOperand();
  else if (auto *block = dyn_cast<MemIntrinsic>(&instruction))
    place = block->getDest();
  else if (auto *call = dyn_cast<CallBase>(&instruction))
    // The little assembly that a kernel may have changes no memory.
    return call->isInlineAsm() || isAssumeLikeIntrinsic(call) || callsMath(*call, library);
  else
    return false;
  SmallVector<const Value *> objects;
  getUnderlyingObjects(place, objects, nullptr, /*MaxLookup=*/0);
  return all_of(objects, [&](const Value *object) {
    const auto *argument = dyn_cast<Argument>(object);
    return argument ? argument->hasStructRetAttr() || (isConstructor && argument->getArgNo() == 0)
                    : isa<AllocaInst>(object);
  });
}

} // namespace

bool writesOnlyItsOwn(Function &function, bool isConstructor) {
  // What is left after that, as of a recursion, counts as a call that may write anything.
  constexpr unsigned mostLevels = 64, mostInstructions = 50'000;
  if (function.isDeclaration() || function.isInterposable())
    return false;
  ValueToValueMapTy mapping;
  Function &copy = *CloneFunction(&function, mapping);
  auto erase = make_scope_exit([&] { copy.eraseFromParent(); });

  PassBuilder builder;
  FunctionAnalysisManager analyses;
  builder.registerFunctionAnalyses(analyses);
  FunctionPassManager passes;
  cantFail(builder.parsePassPipeline(passes, "sroa<modify-cfg>,instsimplify,simplifycfg"));
  for (unsigned level = 0; level < mostLevels; ++level) {
    passes.run(copy, analyses);
    analyses.clear();
    if (copy.getInstructionCount() > mostInstructions || !inlineOneLevel(copy))
      break;
  }

  const TargetLibraryInfo &library = analyses.getResult<TargetLibraryAnalysis>(copy);
  return all_of(instructions(copy), [&](Instruction &instruction) {
    return !instruction.mayWriteToMemory() || endsProgram(*instruction.getParent()) ||
           isOwnWrite(instruction, isConstructor, library);
  });
}

} // namespace tornado
