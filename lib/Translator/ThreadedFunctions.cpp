#include "ThreadedFunctions.h"

#include "Definitions.h"
#include "tornado/Support/Outlined.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

namespace tornado {
namespace {

/// In a kernel for teams, its loop's threads would take the numbers of the team around it.
bool mayAskForThreads(llvm::Function &start) {
  llvm::SetVector<llvm::Function *> reached;
  reached.insert(&start);
  for (std::size_t next = 0; next < reached.size(); ++next)
    for (llvm::Instruction &instruction : llvm::instructions(reached[next]))
      if (auto *call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
        auto *callee =
            llvm::dyn_cast<llvm::Function>(call->getCalledOperand()->stripPointerCastsAndAliases());
        if (!callee || callee->getName().starts_with("omp_") ||
            callee->getName() == marker::barrier)
          return true;
        reached.insert(callee);
      }
  return false;
}

} // namespace

void withholdThreadedFunctions(llvm::Module &program) {
  for (llvm::Function &function : program)
    if (function.hasFnAttribute(attribute::hasSharedLoop) && mayAskForThreads(function))
      function.addFnAttr(attribute::needsThreads, "has a loop that may ask for its threads");
  for (llvm::Function &function : program)
    // The frontend has checked the loops themselves.
    if (function.hasFnAttribute(attribute::needsThreads) &&
        !function.getName().starts_with("__tornado_"))
      dropDefinition(function);
}

} // namespace tornado
