// Expression templates and containers write through pointers that they keep in helper objects.
// Those pointers can be followed once the helpers are inlined, which is done on a copy.
#include "tornado/Analysis/OwnWrites.h"

#include "tornado/Analysis/Analyses.h"
#include "tornado/Analysis/Pseudo.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <map>
#include <set>

using namespace llvm;

namespace tornado {
namespace {

/// The numbers of the arguments through which a function writes. Nothing if it may write elsewhere
/// too, other than in its own variables and blocks.
using Written = std::optional<std::set<unsigned>>;

bool isKnown(const Function *function) {
  return function && !function->isDeclaration() && !function->isInterposable();
}

bool callsItself(const Function &function) {
  return any_of(instructions(function), [&](const Instruction &instruction) {
    const auto *call = dyn_cast<CallBase>(&instruction);
    return call && call->getCalledFunction() == &function;
  });
}

/// Returns whether there were any calls to inline.
bool inlineOneLevel(Function &function) {
  SmallVector<CallBase *> calls;
  for (Instruction &instruction : instructions(function))
    if (auto *call = dyn_cast<CallBase>(&instruction); call && !isDeadEnd(call->getParent()) &&
                                                       isKnown(call->getCalledFunction()) &&
                                                       !callsItself(*call->getCalledFunction()))
      calls.push_back(call);
  return count_if(calls, [](CallBase *call) {
    InlineFunctionInfo info;
    return InlineFunction(*call, info).isSuccess();
  });
}

/// A function of the math library writes `errno`, and otherwise only through its pointers.
bool writesNothingShared(const CallBase &call) {
  auto isPointer = [](Value *argument) { return argument->getType()->isPointerTy(); };
  return call.doesNotReturn() || isAssumeLikeIntrinsic(&call) || allocates(&call) ||
         (!mathFunctionOf(call).empty() && none_of(call.args(), isPointer));
}

class WriteFinder {
public:
  WriteFinder() {
    builder.registerFunctionAnalyses(analyses);
    cantFail(builder.parsePassPipeline(passes, "sroa<modify-cfg>,instsimplify,simplifycfg"));
  }

  Written writtenBy(Function &function) {
    auto [entry, isNew] = found.try_emplace(&function);
    if (!isNew || !isKnown(&function))
      return entry->second;
    ValueToValueMapTy mapping;
    Function &copy = *CloneFunction(&function, mapping);
    auto erase = make_scope_exit([&] { copy.eraseFromParent(); });
    flatten(copy);
    // Its calls of itself write what has been found so far.
    Written written = std::set<unsigned>();
    for (Written before; written && before != written;)
      written = scan(copy, function, *(before = written));
    return entry->second = written;
  }

private:
  void flatten(Function &copy) {
    // A call that is left after that may write anything.
    constexpr unsigned mostLevels = 64, mostInstructions = 50'000;
    for (unsigned level = 0; level < mostLevels; ++level) {
      passes.run(copy, analyses);
      analyses.clear();
      if (copy.getInstructionCount() > mostInstructions || !inlineOneLevel(copy))
        return;
    }
  }

  Written scan(Function &copy, const Function &original, const std::set<unsigned> &soFar) {
    SmallVector<const Value *> objects;
    auto note = [&](Value *place) { getUnderlyingObjects(place, objects, nullptr, 0); };
    for (Instruction &instruction : instructions(copy)) {
      // A kernel that comes to a dead end fails, and the host runs the loop.
      if (!instruction.mayWriteToMemory() || isDeadEnd(instruction.getParent()))
        continue;
      auto *call = dyn_cast<CallBase>(&instruction);
      Function *callee = call ? call->getCalledFunction() : nullptr;
      if (auto *store = dyn_cast<StoreInst>(&instruction)) {
        note(store->getPointerOperand());
      } else if (auto *block = dyn_cast<MemIntrinsic>(&instruction)) {
        note(block->getDest());
      } else if (isKnown(callee) && callsItself(*callee)) {
        Written inside = callee == &original ? soFar : writtenBy(*callee);
        if (!inside)
          return std::nullopt;
        for (unsigned number : *inside)
          note(call->getArgOperand(number));
      } else if (frees(&instruction)) {
        note(call->getArgOperand(0));
      } else if (call && call->isInlineAsm()) {
        // The little assembly that a kernel may have touches only its operands.
        for (Use &operand : call->args())
          if (call->getParamElementType(operand.getOperandNo()))
            note(operand);
      } else if (!call || !writesNothingShared(*call)) {
        return std::nullopt;
      }
    }
    std::set<unsigned> written = soFar;
    for (const Value *object : objects)
      if (const auto *argument = dyn_cast<Argument>(object))
        written.insert(argument->getArgNo());
      else if (!isa<AllocaInst, ConstantPointerNull>(object) && !allocates(object))
        return std::nullopt;
    return written;
  }

  PassBuilder builder;
  FunctionAnalysisManager analyses;
  FunctionPassManager passes;
  /// Nothing for one that is still being looked at.
  std::map<const Function *, Written> found;
};

} // namespace

bool writesOnlyItsOwn(Function &function, bool isConstructor) {
  Written written = WriteFinder().writtenBy(function);
  return written && all_of(*written, [&](unsigned number) {
           return function.getArg(number)->hasStructRetAttr() || (isConstructor && number == 0);
         });
}

} // namespace tornado
