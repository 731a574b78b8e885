// Programs keep timers, traces and checks in their loops, behind switches that are normally off.
// Such code need not cost a loop its kernel: it becomes a path that fails.
#include "Passes.h"

#include "tornado/Analysis/Analyses.h"
#include "tornado/Analysis/HostEffects.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace tornado {
namespace {

/// Whether it is likely to be the same in all iterations. Only speed depends on that.
bool isSetting(Value *value, unsigned depth = 0) {
  constexpr unsigned deepest = 8;
  if (isa<Constant, Argument>(value))
    return true;
  if (auto *load = dyn_cast<LoadInst>(value);
      load && any_of(load->getPointerOperand()->users(), [&](User *user) {
        return isa<StoreInst>(user) && cast<StoreInst>(user)->getFunction() == load->getFunction();
      }))
    return false;
  return depth < deepest &&
         isa<LoadInst, CastInst, CmpInst, GetElementPtrInst, BinaryOperator>(value) &&
         all_of(
             cast<User>(value)->operands(),
             [&](Value *operand) { return isSetting(operand, depth + 1); });
}

/// A setting that has this truth whenever the condition has, or null.
Value *settingBehind(Value *condition, bool truth) {
  if (isSetting(condition))
    return condition;
  Value *left = nullptr, *right = nullptr;
  if (!(truth ? match(condition, m_LogicalAnd(m_Value(left), m_Value(right)))
              : match(condition, m_LogicalOr(m_Value(left), m_Value(right)))))
    return nullptr;
  // The second operand of a selection may be poison where the first decides.
  Value *first = settingBehind(left, truth);
  return first || isa<SelectInst>(condition) ? first : settingBehind(right, truth);
}

/// A function of the program's own may yet be found in another file.
bool needsHost(const Instruction &instruction) {
  const auto *call = dyn_cast<CallBase>(&instruction);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  return (call && !deviceCanMake(*call) && describeCall(*call)) ||
         (callee && isWithheld(*callee)) ||
         any_of(instruction.operands(),
                [](const Value *operand) { return asksForThread(operand); });
}

/// Has the nearest switch within an iteration fail, if it would lead to the block.
bool failAtSwitch(BasicBlock *block, const Instruction &iteration,
                  const DominatorTree &dominators) {
  for (const DomTreeNode *node = dominators.getNode(block); node && (node = node->getIDom());) {
    auto *branch = dyn_cast<BranchInst>(node->getBlock()->getTerminator());
    if (!branch || !branch->isConditional() || !dominators.dominates(&iteration, branch) ||
        any_of(branch->successors(), isDeadEnd))
      continue;
    for (unsigned side : {0, 1}) {
      Value *setting = settingBehind(branch->getCondition(), side == 0);
      BasicBlock *target = branch->getSuccessor(side);
      if (!setting || !dominators.dominates(BasicBlockEdge(branch->getParent(), target), block))
        continue;
      Value *condition = branch->getCondition();
      branch->setCondition(setting);
      RecursivelyDeleteTriviallyDeadInstructions(condition);
      failAt(SplitEdge(branch->getParent(), target)->getFirstNonPHI(), bundle::Fault::HostCode);
      return true;
    }
  }
  return false;
}

} // namespace

bool failAtSwitches(Function &function) {
  auto iteration = find_if(instructions(function),
                           [](Instruction &i) { return isCallOf(&i, marker::iteration); });
  if (iteration == inst_end(function))
    return false;
  auto cutOne = [&, &start = *iteration] {
    DominatorTree dominators(function);
    return any_of(function, [&](BasicBlock &block) {
      return any_of(block, needsHost) && failAtSwitch(&block, start, dominators);
    });
  };
  bool changed = false;
  for (; cutOne(); changed = true)
    removeUnreachableBlocks(function);
  // Clang does not know that these calls have no effect.
  for (Instruction &instruction : instructions(function))
    if (asksForThread(&instruction)) {
      auto &question = cast<CallBase>(instruction);
      question.setDoesNotAccessMemory();
      question.setDoesNotThrow();
      question.addFnAttr(Attribute::WillReturn);
      changed = true;
    }
  return changed;
}

} // namespace tornado
