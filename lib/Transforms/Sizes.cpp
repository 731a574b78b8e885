// Later passes, and a device's compiler, take more than linear time.
#include "Passes.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

using namespace llvm;

namespace tornado {
namespace {

constexpr unsigned maxBranches = 2000, maxNestedLoops = 64;

void requireAtMost(std::size_t count, unsigned limit, const char *what) {
  if (count > limit)
    throw Refusal{Reason::TooLarge,
                  {},
                  "with its callees inlined, it has more than " + std::to_string(limit) + ' ' +
                      what};
}

} // namespace

void refuseExcessiveSize(Function &function) {
  requireAtMost(function.getInstructionCount(), maxInlinedInstructions, "instructions");
  requireAtMost(
      count_if(function,
               [](BasicBlock &block) { return block.getTerminator()->getNumSuccessors() > 1; }),
      maxBranches, "branches");
  LoopInfo loops{DominatorTree(function)};
  for (Loop *loop : loops.getLoopsInPreorder())
    requireAtMost(loop->getLoopDepth(), maxNestedLoops, "nested loops");
}

} // namespace tornado
