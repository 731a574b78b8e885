#include "HostPointers.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace tornado {

static KnownCall::Result resultOf(const Value *value) {
  const auto *call = dyn_cast<CallBase>(value);
  std::optional<KnownCall> known = call ? describeCall(*call) : std::nullopt;
  return known ? known->result : KnownCall::Result::Unknown;
}

HostPointers::HostPointers(Function &statement, const std::vector<OutlinedObject> &objects)
    : objects(objects), layout(statement.getDataLayout()) {
  for (Instruction &instruction : instructions(statement))
    if (auto *call = dyn_cast<CallBase>(&instruction);
        call && (call->hasFnAttr(attribute::guarded) || call->hasFnAttr(attribute::guardedIf)))
      guardedCalls.push_back(call);
}

SmallVector<Value *> HostPointers::rootsOf(Value *pointer) const {
  SmallSetVector<Value *, 4> pointers, roots;
  pointers.insert(pointer);
  for (std::size_t next = 0; next < pointers.size(); ++next) {
    SmallVector<const Value *> underlying;
    getUnderlyingObjects(pointers[next], underlying, nullptr, /*MaxLookup=*/0);
    for (const Value *root : underlying) {
      if (resultOf(root) == KnownCall::Result::Within)
        for (Value *argument : cast<CallBase>(root)->args())
          if (argument->getType()->isPointerTy())
            pointers.insert(argument);
      if (!isPrivateRoot(root))
        roots.insert(const_cast<Value *>(root));
    }
  }
  return SmallVector<Value *>(roots.getArrayRef());
}

bool HostPointers::isPrivateRoot(const Value *root) const {
  if (const auto *global = dyn_cast<GlobalVariable>(root))
    return global->isConstant() || global->hasAttribute(attribute::unshared) ||
           global->getName().starts_with(sinkPrefix) || global->getName().starts_with("_ZGV") ||
           is_contained({"stdin", "stdout", "stderr"}, global->getName());
  if (const auto *argument = dyn_cast<Argument>(root))
    return objects[argument->getArgNo()].isCopy;
  if (const auto *load = dyn_cast<LoadInst>(root))
    return leadsToOwnMemory(*load);
  if (KnownCall::Result result = resultOf(root); result != KnownCall::Result::Unknown)
    return result == KnownCall::Result::LibraryData || none_of(guardedCalls, [&](auto *call) {
             return isPotentiallyReachable(cast<Instruction>(root), call);
           });
  return isa<AllocaInst, ConstantPointerNull, UndefValue, Function>(root);
}

bool HostPointers::leadsToOwnMemory(const LoadInst &load) const {
  if (load.hasMetadata(vtableLoadMark) ||
      resultOf(load.getPointerOperand()) == KnownCall::Result::LibraryData)
    return true;
  if (const auto *global = dyn_cast<GlobalVariable>(load.getPointerOperand()))
    return global->hasAttribute(attribute::ownsBlocks);
  // A temporary string may have taken over another's characters, but only by changing that one.
  const auto *local = dyn_cast<AllocaInst>(load.getPointerOperand());
  const auto *type = local ? dyn_cast<StructType>(local->getAllocatedType()) : nullptr;
  return type && type->hasName() && type->getName() == "class.std::__cxx11::basic_string" &&
         !hasGuardedCallee();
}

bool HostPointers::mayStorePointer(Instruction &instruction, bool exceptPrivate) const {
  using Kind = bundle::Effect::Kind;
  if (instruction.isAtomic() || instruction.isVolatile())
    return true;
  if (auto *store = dyn_cast<StoreInst>(&instruction)) {
    Value *value = store->getValueOperand();
    Type *type = value->getType();
    // Bytes and long integers may be those of a pointer.
    return !isPrivate(store->getPointerOperand()) && !type->isFloatingPointTy() &&
           !type->isIntegerTy(16) && !type->isIntegerTy(32) &&
           !(exceptPrivate && type->isPointerTy() && isPrivate(value));
  }
  auto *call = dyn_cast<CallBase>(&instruction);
  std::optional<KnownCall> known = call ? describeCall(*call) : std::nullopt;
  return call && (!known || any_of(known->effects, [&](const CallEffect &effect) {
           if (effect.kind == Kind::Write || effect.kind == Kind::Overwrite)
             return !effect.pointer || !isPrivate(effect.pointer);
           return effect.kind == Kind::Arrive || effect.kind == Kind::Synchronise;
         }));
}

/// A reference may be to the first of many elements, so only arrays and globals count.
std::uint64_t HostPointers::sizeOfVariable(const Value *root) const {
  if (const auto *argument = dyn_cast<Argument>(root))
    return objects[argument->getArgNo()].isArray ? objects[argument->getArgNo()].size : 0;
  const auto *global = dyn_cast<GlobalVariable>(root);
  return global && !global->isDeclaration() && !global->isInterposable()
             ? layout.getTypeAllocSize(global->getValueType()).getFixedValue()
             : 0;
}

} // namespace tornado
