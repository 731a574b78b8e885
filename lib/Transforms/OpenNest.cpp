#include "Passes.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace tornado {
namespace {

/// Makes a counted loop run only the iteration that the work-item stands for.
void open(BasicBlock *header, BasicBlock *preheader, BasicBlock *latch, unsigned level,
          bool isRagged) {
  auto *test = cast<BranchInst>(header->getTerminator());
  BasicBlock *exit = test->getSuccessor(1);
  for (PHINode &closed : exit->phis()) {
    Value *value = closed.getIncomingValue(0);
    auto *carried = dyn_cast<PHINode>(value);
    closed.addIncoming(carried && carried->getParent() == header
                           ? carried->getIncomingValueForBlock(latch)
                           : value,
                       latch);
  }
  latch->getTerminator()->replaceSuccessorWith(header, exit);

  IRBuilder<> builder(preheader->getTerminator());
  for (PHINode &phi : make_early_inc_range(header->phis())) {
    Value *value = phi.getIncomingValueForBlock(preheader);
    if (tagOf(&phi, Tag::Counter))
      value = createPseudo(builder, Pseudo::Counter, phi.getType(), builder.getInt32(level));
    phi.replaceAllUsesWith(value);
    phi.eraseFromParent();
  }
  // The grid is as long as the longest run of the loop.
  if (!isRagged)
    test->setCondition(builder.getTrue());
}

} // namespace

Function *openNest(const LoopCode &code, unsigned depth) {
  DominatorTree dominators(code.function);
  LoopInfo loops(dominators);
  ValueToValueMapTy clones;
  Function *body = CloneFunction(&code.function, clones);
  auto cloneOf = [&](BasicBlock *block) { return cast<BasicBlock>(clones[block]); };
  for (unsigned level = 0; level < depth; ++level) {
    const Loop *loop = loops.getLoopFor(code.nest[level]);
    Index trips = code.kernel.regions[code.kernel.nest[level]].node;
    open(cloneOf(loop->getHeader()), cloneOf(loop->getLoopPreheader()),
         cloneOf(loop->getLoopLatch()), level, !code.nodes.traits(trips).isUniform());
  }
  for (Instruction &instruction : make_early_inc_range(instructions(body)))
    if (isCallOf(&instruction, marker::iteration))
      instruction.eraseFromParent();
  return body;
}

} // namespace tornado
