#include "tornado/Analysis/CallTargets.h"

#include "tornado/Analysis/Analyses.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace tornado {

CallTargets::CallTargets(Module &module, const char *mark) {
  auto isTarget = [&](const Function &function) {
    return function.hasFnAttribute(mark) &&
           (!function.isDeclaration() || !mathFunctionOf(function).empty());
  };
  SmallPtrSet<Function *, 16> inTables;
  for (GlobalVariable &table : module.globals()) {
    if (!table.getName().starts_with("_ZTV") || !table.hasInitializer())
      continue;
    for (Value *part : table.getInitializer()->operand_values()) {
      // The offsets and the type come before the functions.
      std::int64_t offset = 0;
      for (Value *entry : cast<User>(part)->operand_values()) {
        auto *function = dyn_cast<Function>(entry->stripPointerCastsAndAliases());
        if (function && isTarget(*function)) {
          virtuals[offset].insert(function);
          inTables.insert(function);
        }
        offset += function || offset ? module.getDataLayout().getPointerSize() : 0;
      }
    }
  }
  for (Function &function : module)
    if (isTarget(function) && !inTables.contains(&function))
      others.insert(&function);
}

SmallVector<Function *> CallTargets::of(const CallBase &call) const {
  if (!call.isIndirectCall())
    return {dyn_cast<Function>(call.getCalledOperand()->stripPointerCastsAndAliases())};
  SmallVector<Function *> targets;
  std::int64_t offset = 0;
  const auto *slot = dyn_cast<LoadInst>(call.getCalledOperand());
  const auto *table = slot ? dyn_cast<LoadInst>(GetPointerBaseWithConstantOffset(
                                 slot->getPointerOperand(), offset, call.getDataLayout()))
                           : nullptr;
  if (auto found = virtuals.find(offset);
      table && found != virtuals.end() && is_contained(call.args(), table->getPointerOperand()))
    append_range(targets, found->second);
  if (!table || !table->hasMetadata(vtableLoadMark))
    append_range(targets, others);
  erase_if(targets,
           [&](Function *target) { return target->getFunctionType() != call.getFunctionType(); });
  partition(targets, [](Function *target) { return target->hasFnAttribute(attribute::guarded); });
  return targets;
}

} // namespace tornado
