#include "FixedAccesses.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace tornado {
namespace {

/// The values that the marked loop's test is computed from.
SetVector<Value *> boundOperands(Function &function) {
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  SetVector<Value *> operands;
  for (Loop *loop : loops)
    operands.insert(loop->getHeader()->getTerminator());
  for (std::size_t next = 0; next < operands.size(); ++next)
    if (auto *instruction = dyn_cast<Instruction>(operands[next]);
        instruction && !isa<PHINode>(instruction))
      operands.insert(instruction->op_begin(), instruction->op_end());
  for (BasicBlock &block : function)
    if (!loops.getLoopFor(&block))
      for (Instruction &instruction : block)
        operands.insert(&instruction);
  return operands;
}

/// Whether no address and no branch depends on it, so that the launch has no use for its value.
bool isOnlyData(Value *value, bool countsTestsOfReals = true) {
  SetVector<Value *> derived;
  derived.insert(value);
  for (std::size_t next = 0; next < derived.size(); ++next)
    if (countsTestsOfReals || !isa<FCmpInst>(derived[next]))
      derived.insert(derived[next]->user_begin(), derived[next]->user_end());
  return none_of(derived, [](Value *user) {
    return user->getType()->isPointerTy() || isa<BranchInst, SwitchInst>(user);
  });
}

void replaceWithUniform(LoopCode &code, Instruction *instruction, Index node) {
  instruction->replaceAllUsesWith(code.uniformValue(node, instruction->getType()));
  instruction->eraseFromParent();
}

} // namespace

bool hoistUniformLoads(LoopCode &code) {
  FixedAccesses accesses(code);
  SetVector<Value *> needed = boundOperands(code.function);
  std::vector<const FixedAccess *> writes, hoisted;
  for (const FixedAccess &access : accesses.fixed)
    if (access.access.writes())
      writes.push_back(&access);
  for (const FixedAccess &load : accesses.fixed) {
    if (any_of(writes, [&](const FixedAccess *write) { return write->overlaps(load); }))
      continue;
    // What is needed before the launch is loaded regardless, and the runtime checks for writes.
    bool isNeeded = load.access.type->isPointerTy() || needed.contains(load.access.instruction);
    // The kernel reads a relay where the last one left it. A launch learns nothing from a test of
    // reals.
    if (!isNeeded && code.isRelayed(load.node) &&
        isOnlyData(load.access.instruction, /*countsTestsOfReals=*/false))
      continue;
    // An array that the kernel has anyway may be only on the device, so the kernel reads it there.
    if (isNeeded ||
        !accesses.meetsVarying(load, /*onlyWrites=*/!isOnlyData(load.access.instruction)))
      hoisted.push_back(&load);
  }

  bool changed = false;
  for (const FixedAccess *load : hoisted) {
    Index node = code.nodes.unary(Op::Load, nodeBits(load->access.type), load->node);
    if (!code.nodes.traits(node).isUniform() || code.nodes[node].bits % 8)
      continue;
    noteCopies(code, load, /*areCells=*/false);
    code.names.try_emplace(node, nameAt(code, *load));
    replaceWithUniform(code, load->access.instruction, node);
    changed = true;
  }

  // The host converts, so that it and the kernel agree on a bound such as `(int)sqrt(n)`.
  SmallVector<std::pair<Instruction *, Index>> conversions;
  for (Instruction &instruction : instructions(code.function))
    if (isa<FPToSIInst, FPToUIInst, IntToPtrInst>(instruction) ||
        (instruction.isIntDivRem() && needed.contains(&instruction)))
      if (std::optional<Index> node = code.uniformNode(&instruction))
        conversions.emplace_back(&instruction, *node);
  for (auto [instruction, node] : conversions)
    replaceWithUniform(code, instruction, node);
  return changed || !conversions.empty();
}

} // namespace tornado
