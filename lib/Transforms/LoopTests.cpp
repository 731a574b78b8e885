// Leaves nothing but its test in each loop's header, so that it is printed as a plain `while`.
// Drivers make far better code of that than of a loop with a `break` and copies in its middle.
#include "Passes.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

using namespace llvm;

namespace tornado {

static void sinkIntoBody(const Loop &loop) {
  BasicBlock *header = loop.getHeader();
  auto *test = cast<BranchInst>(header->getTerminator());
  BasicBlock *body =
      test->getSuccessor(!loop.contains(test->getSuccessor(0)) && test->isConditional());
  if (!loop.isLoopExiting(header) || body == header || !body->getSinglePredecessor() ||
      !body->phis().empty())
    return;
  for (Instruction &instruction : make_early_inc_range(reverse(*header)))
    if (!isa<PHINode>(instruction) && !instruction.isTerminator() &&
        !instruction.mayReadOrWriteMemory() && !instruction.mayHaveSideEffects() &&
        all_of(instruction.users(), [&](User *user) {
          auto *place = cast<Instruction>(user);
          return loop.contains(place) && (place->getParent() != header || isa<PHINode>(place));
        }))
      instruction.moveBefore(*body, body->begin());
}

void isolateLoopTests(Function &function) {
  // A phi is a variable of the whole function, so it needs no copy to be seen after its loop.
  for (BasicBlock &block : function)
    for (PHINode &phi : make_early_inc_range(block.phis()))
      if (phi.getNumIncomingValues() == 1 && isa<PHINode>(phi.getIncomingValue(0))) {
        phi.replaceAllUsesWith(phi.getIncomingValue(0));
        phi.eraseFromParent();
      }
  LoopInfo loops((DominatorTree(function)));
  for (const Loop *loop : loops.getLoopsInPreorder())
    sinkIntoBody(*loop);
}

} // namespace tornado
