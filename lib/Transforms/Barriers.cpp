// What the work-items of an explicit kernel's group do together.
#include "Passes.h"

#include "tornado/Support/Text.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace tornado {
namespace {

constexpr const char *barrierFunction = "tornado_barrier", *updateFunction = "tornado_begin_update";

/// The variable of which this is the address, if `TORNADO_LOCAL` declares it.
GlobalVariable *groupVariableOf(Instruction &instruction) {
  auto *call = dyn_cast<IntrinsicInst>(&instruction);
  auto *variable = call && call->getIntrinsicID() == Intrinsic::threadlocal_address
                       ? dyn_cast<GlobalVariable>(call->getArgOperand(0))
                       : nullptr;
  return variable && variable->getThreadLocalMode() == GlobalValue::LocalDynamicTLSModel &&
                 variable->hasInitializer()
             ? variable
             : nullptr;
}

Value *addGroupVariable(LoopCode &code, const GroupVariable &described) {
  std::uint64_t &total = code.kernel.groups.localBytes;
  total = alignTo(total, described.alignment) + described.size;
  code.groupVariables.push_back(described);
  IRBuilder<> builder(&*code.function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  return createPseudo(builder, Pseudo::GroupMemory, builder.getPtrTy(),
                      builder.getInt32(code.groupVariables.size() - 1));
}

Value *addGroupVariable(LoopCode &code, const GlobalVariable &variable, const Instruction &user) {
  std::string name = sourceName(variable);
  if (!variable.getInitializer()->isNullValue() && !isa<UndefValue>(variable.getInitializer()))
    throw Refusal{Reason::UnsupportedCode, placeOf(&user),
                  quote(name) + " has an initial value, which local memory cannot"};
  const DataLayout &layout = variable.getDataLayout();
  return addGroupVariable(code, {name, layout.getTypeAllocSize(variable.getValueType()),
                                 layout.getPreferredAlign(&variable).value()});
}

} // namespace

void protectBarriers(Module &module) {
  SetVector<Function *> waiting;
  for (const char *name : {barrierFunction, marker::barrier})
    if (Function *barrier = module.getFunction(name))
      waiting.insert(barrier);
  for (std::size_t next = 0; next < waiting.size(); ++next) {
    waiting[next]->setConvergent();
    for (User *user : waiting[next]->users())
      if (auto *call = dyn_cast<CallBase>(user))
        waiting.insert(call->getFunction());
  }
}

void takeTeamVariables(LoopCode &code) {
  for (Instruction *instruction : to_vector(make_pointer_range(instructions(code.function))))
    if (instruction->isLifetimeStartOrEnd() && std::prev(cast<CallInst>(instruction)->arg_end())
                                                   ->get()
                                                   ->getName()
                                                   .contains(teamVariableSuffix))
      instruction->eraseFromParent();
  for (Instruction *instruction : to_vector(make_pointer_range(instructions(code.function)))) {
    auto *local = dyn_cast<AllocaInst>(instruction);
    if (local && !local->isStaticAlloca())
      throw Refusal{Reason::UnsupportedCode, placeOf(local),
                    "a team has an array of variable length"};
    if (!local || !local->getName().contains(teamVariableSuffix))
      continue;
    local->replaceAllUsesWith(addGroupVariable(
        code, {local->getName().split('.').first.str(),
               *local->getAllocationSize(local->getDataLayout()), local->getAlign().value()}));
    local->eraseFromParent();
  }
}

void takeGroupOperations(LoopCode &code) {
  DenseMap<GlobalVariable *, Value *> addresses;
  for (Instruction *instruction : to_vector(make_pointer_range(instructions(code.function)))) {
    IRBuilder<> builder(instruction);
    if (GlobalVariable *variable = groupVariableOf(*instruction)) {
      Value *&address = addresses[variable];
      address = address ? address : addGroupVariable(code, *variable, *instruction);
      instruction->replaceAllUsesWith(address);
    } else if (isCallOf(instruction, barrierFunction) ||
               (code.outlined.isThreadOfTeam && isCallOf(instruction, marker::barrier))) {
      createPseudo(builder, Pseudo::Barrier, builder.getVoidTy(), {});
      code.hasBarriers = true;
    } else if (isCallOf(instruction, updateFunction)) {
      builder.CreateCall(
          code.function.getParent()->getOrInsertFunction(marker::atomic, builder.getVoidTy()));
    } else {
      continue;
    }
    instruction->eraseFromParent();
  }
}

void deferFailures(Function &function) {
  auto fails = [](BasicBlock *block) {
    return isDeadEnd(block) &&
           any_of(*block, [](Instruction &part) { return isPseudo(&part, Pseudo::Fail); });
  };
  for (BasicBlock &block : function) {
    auto *branch = dyn_cast<BranchInst>(block.getTerminator());
    if (!branch || !branch->isConditional() || none_of(branch->successors(), fails))
      continue;
    IRBuilder<> builder(branch);
    bool failsIfTrue = fails(branch->getSuccessor(0));
    Value *condition = branch->getCondition();
    noteFault(builder, failsIfTrue ? condition : builder.CreateNot(condition),
              bundle::Fault::FailingPath);
    branch->setCondition(builder.getInt1(!failsIfTrue));
  }
  removeUnreachableBlocks(function);
  for (BasicBlock &block : function)
    if (fails(&block))
      throw Refusal{Reason::Synchronisation, placeOf(&block.front()),
                    "a work-item may fail here while others wait for it at a barrier"}
          .curedBy("record the failure in a variable, and let the work-item go on");
}

} // namespace tornado
