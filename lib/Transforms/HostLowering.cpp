#include "tornado/Transforms/HostLowering.h"

#include "Passes.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace tornado {
namespace {

/// Nothing is inlined beyond the first size, and code beyond the second is taken to do anything.
constexpr unsigned maxStatementSize = 2500, maxAnalysedSize = 4 * maxStatementSize;

SmallVector<CallBase *> callsIn(Function &function) {
  SmallVector<CallBase *> calls;
  for (Instruction &instruction : instructions(function))
    if (auto *call = dyn_cast<CallBase>(&instruction); call && !isa<IntrinsicInst>(call))
      calls.push_back(call);
  return calls;
}

/// Copies a variable to where the optimiser must leave it.
void sink(IRBuilder<> &builder, Value *variable, std::uint64_t size) {
  Type *type = ArrayType::get(builder.getInt8Ty(), size);
  auto *place = new GlobalVariable(*builder.GetInsertBlock()->getModule(), type, false,
                                   GlobalValue::ExternalLinkage, nullptr, sinkPrefix);
  builder.CreateMemCpy(place, Align(1), variable, Align(1), size);
}

} // namespace

HostLowering::HostLowering(GlobalNames globals)
    : globals(std::move(globals)), simplifier(std::make_unique<Simplifier>()) {}

HostLowering::~HostLowering() {
  for (auto [original, copy] : flatCopies)
    if (copy)
      copy->eraseFromParent();
}

void HostLowering::keepResults(Function &statement, const std::vector<OutlinedObject> &objects) {
  IRBuilder<> builder(statement.getContext());
  for (CallBase *call : callsIn(statement)) {
    builder.SetInsertPoint(call);
    if (isCallOf(call, marker::result)) {
      // For a reference this is the pointer, and nothing is read through it.
      Value *variable = call->getArgOperand(0);
      auto *local = dyn_cast<AllocaInst>(variable);
      std::optional<TypeSize> size =
          local ? local->getAllocationSize(statement.getDataLayout()) : std::nullopt;
      if (!size) {
        size = TypeSize::getFixed(8);
        IRBuilder<> atEntry(&statement.getEntryBlock().front());
        builder.CreateStore(variable, local = atEntry.CreateAlloca(builder.getPtrTy()));
      }
      sink(builder, local, *size);
      call->eraseFromParent();
    } else if (isCallOf(call, marker::stop)) {
      call->getParent()->getTerminator()->eraseFromParent();
      builder.CreateRetVoid();
      call->eraseFromParent();
    }
  }

  // A copy's variable has no other name, so it can become a value.
  for (auto [object, argument] : zip(objects, statement.args())) {
    if (!object.isCopy || argument.use_empty())
      continue;
    builder.SetInsertPoint(&statement.getEntryBlock().front());
    AllocaInst *local = builder.CreateAlloca(ArrayType::get(builder.getInt8Ty(), object.size));
    local->setAlignment(Align(16));
    argument.replaceAllUsesWith(local);
    builder.CreateMemCpy(local, Align(1), &argument, Align(1), object.size);
    for (BasicBlock &block : statement)
      if (isa<ReturnInst, ResumeInst>(block.getTerminator())) {
        builder.SetInsertPoint(block.getTerminator());
        sink(builder, local, object.size);
      }
  }
}

Function *HostLowering::flatCopyOf(Function &callee) {
  if (callee.isDeclaration() || callee.isInterposable() || callee.isVarArg() ||
      callee.hasFnAttribute(attribute::guarded) || callee.hasFnAttribute(attribute::guardedIf) ||
      callee.hasFnAttribute(attribute::opaque) || callee.getInstructionCount() > maxAnalysedSize)
    return nullptr;
  // While it is being made, a recursive call finds null.
  if (auto [entry, isNew] = flatCopies.try_emplace(&callee, nullptr); !isNew)
    return entry->second;
  ValueToValueMapTy map;
  Function *copy = CloneFunction(&callee, map);
  copy->setLinkage(GlobalValue::InternalLinkage);
  copy->setComdat(nullptr);
  flatten(*copy);
  // The linker may keep another file's copy of this function, which calls a copy without guards.
  bool mayLoseGuards =
      !callee.hasLocalLinkage() && !callee.hasExternalLinkage() &&
      any_of(callsIn(*copy), [](CallBase *call) {
        return call->getFnAttr(attribute::guarded).getValueAsString() == attribute::ownCopy;
      });
  if (!mayLoseGuards)
    return flatCopies[&callee] = copy;
  copy->eraseFromParent();
  return nullptr;
}

void HostLowering::flatten(Function &function) {
  stripDebugInfo(function);
  function.removeFnAttr(Attribute::OptimizeNone);
  separateCleanups(function);
  // Tidying can turn a call through a pointer into a direct one.
  for (CallBase *call : callsIn(function))
    if (call->isIndirectCall())
      call->addFnAttr(Attribute::get(function.getContext(), attribute::throughPointer));
  for (bool changed = true; std::exchange(changed, false);) {
    dropHints(function);
    simplifier->tidy(function);
    unsigned size = function.getInstructionCount();
    for (CallBase *call : callsIn(function)) {
      auto *callee = dyn_cast<Function>(call->getCalledOperand()->stripPointerCastsAndAliases());
      Function *copy = callee && callee->getFunctionType() == call->getFunctionType() &&
                               !describeCall(*call) && !call->hasFnAttr(attribute::opaque)
                           ? flatCopyOf(*callee)
                           : nullptr;
      if (!copy || size + copy->getInstructionCount() > maxStatementSize) {
        // Trying again, here or where this is inlined, could go on for ever.
        if (callee && !callee->isDeclaration() && !describeCall(*call))
          call->addFnAttr(Attribute::get(function.getContext(), attribute::opaque));
        continue;
      }
      call->setCalledFunction(copy);
      InlineFunctionInfo info;
      if (InlineFunction(*call, info, /*MergeAttributes=*/false, nullptr, /*InsertLifetime=*/false)
              .isSuccess()) {
        size += copy->getInstructionCount();
        changed = true;
      } else {
        call->setCalledFunction(callee);
      }
    }
  }
}

HostEffects HostLowering::lower(Function &statement, const std::vector<OutlinedObject> &objects) {
  keepResults(statement, objects);
  flatten(statement);
  if (statement.getInstructionCount() > maxAnalysedSize) {
    statement.eraseFromParent();
    return HostEffects::unknown();
  }
  simplifier->prepareForEvolution(statement);
  if (std::getenv("TORNADO_DUMP_IR"))
    errs() << "; a statement of the host's\n" << statement << '\n';
  auto [evolution, dominators, loops] = simplifier->analyseLoops(statement);
  HostEffects effects =
      findHostEffects(statement, objects, globals, {evolution, dominators, loops});
  simplifier->forget();
  statement.eraseFromParent();
  return effects;
}

} // namespace tornado
