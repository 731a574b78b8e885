// Iterators, expression templates and the frames of recursion keep addresses in local memory. In
// memory an address is a number, so each load of one has to tell again which array it leads into.
#include "Passes.h"

#include "tornado/Analysis/PointerOrigins.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace tornado {
namespace {

/// Whether it makes a pointer of a number that may have been in the kernel's own memory.
bool takesAddressUp(Instruction &instruction, const Origins &origins) {
  return isa<LoadInst, IntToPtrInst>(instruction) && instruction.getType()->isPointerTy() &&
         any_of(origins.roots, [&](Value *root) { return root != &instruction; }) &&
         (isa<LoadInst>(instruction) || any_of(origins.roots, isDeviceRoot));
}

/// Replaces the pointer by a choice among its roots.
void resolve(Instruction &pointer, const Origins &origins, const DominatorTree &dominators,
             function_ref<bool(Value *)> isLoadedAtEachLevel) {
  SmallVector<Value *> own, hosts;
  for (Value *root : origins.roots)
    (isDeviceRoot(root) ? own : hosts).push_back(root);
  auto isAtHand = [&](Value *root) {
    return root->getType()->isPointerTy() && dominators.dominates(root, &pointer);
  };
  if (!all_of(own, isAtHand))
    throw Refusal{Reason::UntracedPointer, placeOf(&pointer),
                  "it keeps the address of an array of variable length beyond its block"};

  SmallVector<Use *> uses(make_pointer_range(pointer.uses()));
  IRBuilder<> builder(pointer.getNextNode());
  Value *address = isa<LoadInst>(pointer) ? builder.CreatePtrToInt(&pointer, builder.getInt64Ty())
                                          : pointer.getOperand(0);
  auto distanceFrom = [&](Value *root) {
    return builder.CreateSub(address, builder.CreatePtrToInt(root, builder.getInt64Ty()));
  };
  // What a recursion takes from its stack, it has loaded at another level than the present one.
  bool hasOneHost = hosts.size() == 1 && isAtHand(hosts[0]) && !isLoadedAtEachLevel(hosts[0]);
  Value *last = hosts.empty() ? own.pop_back_val() : hasOneHost ? hosts[0] : nullptr;
  Value *choice = last ? builder.CreatePtrAdd(last, distanceFrom(last)) : &pointer;
  for (Value *root : own) {
    Value *distance = distanceFrom(root);
    Value *isWithin =
        builder.CreateICmpULT(builder.CreateAdd(distance, builder.getInt64(madeUpSpacing / 2)),
                              builder.getInt64(madeUpSpacing));
    choice = builder.CreateSelect(isWithin, builder.CreatePtrAdd(root, distance), choice);
  }
  for (Use *use : uses)
    use->set(choice);
}

} // namespace

bool dropUnreadAddresses(Function &function) {
  std::vector<MemoryAccess> stores = MemoryAccess::allIn(function);
  erase_if(stores, [&](const MemoryAccess &access) {
    return !isa<StoreInst>(access.instruction) || !access.type->isPointerTy() ||
           !isa<AllocaInst>(access.address().root);
  });
  if (stores.empty())
    return false;
  PointerOrigins origins(function);
  erase_if(stores, [&](const MemoryAccess &store) { return origins.mayBeRead(store); });
  for (const MemoryAccess &store : stores)
    store.instruction->eraseFromParent();
  return !stores.empty();
}

void refuseEscapingAddresses(Function &function, const LoopCode *code) {
  // The kernel's own memory, and the glue's copies, have no address that the program could keep.
  auto isFleeting = [&](const Value *root) {
    const bundle::Node *node =
        code && isPseudo(root, Pseudo::Uniform) ? &code->nodes[constantArgument(root)] : nullptr;
    return isDeviceRoot(root) || (node && node->op == Op::ObjectAddress &&
                                  code->outlined.objects[node->immediate].isCopy);
  };
  PointerOrigins origins(function);
  for (Instruction &instruction : instructions(function)) {
    Value *kept = nullptr;
    if (isa<StoreInst>(instruction) && !origins.staysInside(*MemoryAccess::of(&instruction)))
      kept = instruction.getOperand(0);
    else if (isPseudo(&instruction, Pseudo::Result) &&
             !code->cells[constantArgument(&instruction)].isUnusedAfter)
      kept = instruction.getOperand(1);
    if (kept && any_of(origins.of(kept).roots, isFleeting))
      throw Refusal{Reason::UntracedPointer, placeOf(&instruction),
                    "it stores the address of a local variable or a constant"};
  }
}

void resolveStoredPointers(Function &function) {
  PointerOrigins origins(function);
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  SmallPtrSet<const Loop *, 4> recursions;
  for (const MemoryAccess &access : MemoryAccess::allIn(function))
    if (tagOf(access.address().root, Tag::Elastic))
      recursions.insert(loops.getLoopFor(access.instruction->getParent()));
  auto isLoadedAtEachLevel = [&](Value *root) {
    return isa<LoadInst>(root) && any_of(recursions, [&](const Loop *loop) {
             return loop && loop->contains(cast<LoadInst>(root));
           });
  };
  for (Instruction *instruction : to_vector(make_pointer_range(instructions(function))))
    if (Origins own = origins.of(instruction); takesAddressUp(*instruction, own))
      resolve(*instruction, own, dominators, isLoadedAtEachLevel);
}

} // namespace tornado
