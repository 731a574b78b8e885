#include "Passes.h"

#include "tornado/Analysis/Analyses.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace tornado {
namespace {

/// Moves a whole variable of modest size into the iteration. Others become private arrays.
bool localise(LoopCode &code, Value *variable, std::uint64_t size) {
  DominatorTree dominators(code.function);
  LoopInfo loops(dominators);
  Instruction *start = nullptr;
  for (Instruction &instruction : instructions(code.function))
    if (isCallOf(&instruction, marker::iteration) &&
        loops.getLoopDepth(instruction.getParent()) == 1)
      start = &instruction;
  IRBuilder<> builder(&code.function.getEntryBlock().front());
  AllocaInst *local = builder.CreateAlloca(ArrayType::get(builder.getInt8Ty(), size), nullptr,
                                           code.nameOf(constantArgument(variable)));
  local->setAlignment(Align(16));
  if (!start || !fitsPrivateMemory(*local)) {
    local->eraseFromParent();
    return false;
  }
  variable->replaceAllUsesWith(local);
  // A value left by the iteration before would look like a dependence.
  builder.SetInsertPoint(start);
  builder.CreateLifetimeStart(local);
  if (size <= 8)
    builder.CreateMemSet(local, builder.getInt8(0), size, local->getAlign());
  return true;
}

} // namespace

bool takeSections(LoopCode &code) {
  bool changed = false;
  for (Instruction &call : make_early_inc_range(instructions(code.function))) {
    if (!isCallOf(&call, marker::section))
      continue;
    std::optional<Index> base = code.uniformNode(call.getOperand(1)),
                         begin = code.uniformNode(call.getOperand(2)),
                         bytes = code.uniformNode(call.getOperand(3));
    auto kind = SectionKind(constantArgument(&call));
    if (!isDeviceRoot(call.getOperand(1)) && (!base || !begin || !bytes))
      continue;
    changed = true;
    Value *variable = call.getOperand(1);
    call.eraseFromParent();
    if (!base)
      continue;
    if (kind == SectionKind::PrivateVariable) {
      // The root of a field is its whole structure, so a private field is left to be inferred.
      if (!code.variableSizes.contains(*base) ||
          code.variableSizes[*base] != std::uint64_t(code.nodes[*bytes].immediate) ||
          localise(code, variable, code.variableSizes[*base]))
        continue;
      kind = SectionKind::Private;
    }
    code.sections.push_back({kind, *base, *begin, *bytes});
  }
  return changed;
}

void refuseRemainingSections(LoopCode &code) {
  for (Instruction &call : instructions(code.function))
    if (isCallOf(&call, marker::section))
      throw Refusal{
          Reason::UnknownExtent, {}, "a section in its pragma depends on what the loop writes"};
}

} // namespace tornado
