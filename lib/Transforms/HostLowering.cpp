#include "tornado/Transforms/HostLowering.h"

#include "Passes.h"

#include <llvm/Analysis/ValueTracking.h>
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

} // namespace

HostLowering::HostLowering(Module &module, GlobalNames globals)
    : globals(std::move(globals)), targets(module), simplifier(std::make_unique<Simplifier>()) {}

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
      keepAlive(builder, local, *size);
      // A static variable starts as zeros.
      if (local->getName().contains(staticCopySuffix)) {
        builder.SetInsertPoint(local->getNextNode());
        builder.CreateMemSet(local, builder.getInt8(0), *size, Align(1));
      }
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
        keepAlive(builder, local, object.size);
      }
  }
}

Function *HostLowering::flatCopyOf(Function &callee) {
  bool hasGuards =
      callee.hasFnAttribute(attribute::guarded) || callee.hasFnAttribute(attribute::guardedIf);
  if (callee.isDeclaration() || callee.isInterposable() ||
      (hasGuards && !callee.hasFnAttribute(attribute::constructor)) ||
      callee.hasFnAttribute(attribute::opaque) || callee.getInstructionCount() > maxAnalysedSize)
    return nullptr;
  // While it is being made, a recursive call finds null.
  if (auto [entry, isNew] = flatCopies.try_emplace(&callee, nullptr); !isNew)
    return entry->second;
  ValueToValueMapTy map;
  Function *copy = CloneFunction(&callee, map);
  copy->setLinkage(GlobalValue::InternalLinkage);
  copy->setComdat(nullptr);
  if (hasGuards)
    keepOnlyInitialisers(*copy, callee);
  flatten(*copy);
  // A guarded constructor's call of itself stands for its body.
  if (!hasGuards)
    describeRecursion(*copy, callee);
  // The linker may keep another file's copy of this function, which calls a copy without guards.
  bool mayLoseGuards =
      !hasGuards && !callee.hasLocalLinkage() && !callee.hasExternalLinkage() &&
      any_of(callsIn(*copy), [](CallBase *call) {
        return call->getFnAttr(attribute::guarded).getValueAsString() == attribute::ownCopy;
      });
  if (!mayLoseGuards && (!callee.isVarArg() || passFormatsOn(*copy)))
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
    for (CallBase *call : callsIn(function))
      changed |= addCallsOfComparison(*call) || callTargetsDirectly(*call, targets);
    unsigned size = function.getInstructionCount();
    for (CallBase *call : callsIn(function)) {
      if (standsForBody(*call))
        continue;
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
      SmallVector<Value *> extras(drop_begin(call->args(), copy->arg_size()));
      if (InlineFunction(*call, info, /*MergeAttributes=*/false, nullptr, /*InsertLifetime=*/false)
              .isSuccess()) {
        addExtraArguments(info.InlinedCallSites, extras);
        size += copy->getInstructionCount();
        changed = true;
      } else {
        call->setCalledFunction(callee);
      }
    }
  }
}

bool HostLowering::onlySetsFlags(Function &handler) {
  Function *copy = flatCopyOf(handler);
  return copy && all_of(instructions(*copy), [](Instruction &instruction) {
           auto isOwn = [](const Value *pointer) {
             const auto *constant = dyn_cast<GlobalVariable>(getUnderlyingObject(pointer));
             return isa<AllocaInst>(getUnderlyingObject(pointer)) ||
                    (constant && constant->isConstant());
           };
           if (std::optional<MemoryAccess> access = MemoryAccess::of(&instruction)) {
             const auto *flag = dyn_cast<GlobalVariable>(access->pointer->get());
             return isOwn(access->pointer->get()) ||
                    (flag &&
                     instruction.getDataLayout().getTypeAllocSize(flag->getValueType()) ==
                         access->size() &&
                     (!access->writes() || instruction.isVolatile() || instruction.isAtomic()));
           }
           auto *call = dyn_cast<CallBase>(&instruction);
           std::optional<KnownCall> known = call ? describeCall(*call) : std::nullopt;
           return !call || (known && all_of(known->effects, [&](const CallEffect &effect) {
                              return effect.pointer
                                         ? isOwn(effect.pointer)
                                         : effect.kind == bundle::Effect::Kind::Synchronise ||
                                               effect.kind == bundle::Effect::Kind::StandardFile;
                            }));
         });
}

HostEffects HostLowering::lower(Function &statement, const std::vector<OutlinedObject> &objects) {
  keepResults(statement, objects);
  flatten(statement);
  if (statement.getInstructionCount() > maxAnalysedSize) {
    statement.eraseFromParent();
    return HostEffects::unknown("the host runs a statement that is too large to follow");
  }
  // ScalarEvolution counts the trips of `p != end` only if nothing else can leave the loop.
  for (CallBase *call : callsIn(statement))
    if (describeCall(*call) && !call->doesNotReturn())
      call->addFnAttr(Attribute::WillReturn);
  simplifier->prepareForEvolution(statement);
  loadBothChoices(statement);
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
