// A block that an iteration allocates, and of which nothing outside it ever learns, is scratch
// memory like a local array.
#include "Passes.h"

#include "tornado/Analysis/PointerOrigins.h"

#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace tornado {
namespace {

constexpr std::uint64_t blockAlignment = 16;

bool isOwn(const Value *root) { return isa<AllocaInst>(root) || allocates(root); }

/// In an arena the new block lies behind the old one, whose size is at most their distance.
void expandReallocation(CallInst &call) {
  IRBuilder<> builder(&call);
  Module &module = *call.getModule();
  Type *word = builder.getInt64Ty(), *pointer = builder.getPtrTy();
  Value *old = call.getArgOperand(0), *size = call.getArgOperand(1);
  // With no size, the C library frees the block and returns null.
  failAt(SplitBlockAndInsertIfThen(builder.CreateIsNull(size), &call, true),
         bundle::Fault::FailingPath);
  builder.SetInsertPoint(&call);
  Value *block = builder.CreateCall(module.getOrInsertFunction("malloc", pointer, word), size);
  builder.SetInsertPoint(SplitBlockAndInsertIfThen(builder.CreateIsNotNull(old), &call, false));
  builder.SetCurrentDebugLocation(call.getDebugLoc());
  Value *distance = builder.CreatePtrDiff(builder.getInt8Ty(), block, old);
  builder.CreateMemCpy(block, Align(blockAlignment), old, Align(blockAlignment),
                       builder.CreateBinaryIntrinsic(Intrinsic::umin, size, distance));
  builder.CreateCall(module.getOrInsertFunction("free", builder.getVoidTy(), pointer), old);
  call.replaceAllUsesWith(block);
  call.eraseFromParent();
}

class Localiser {
public:
  Localiser(Function &function, bool needsArena)
      : function(function), needsArena(needsArena), builder(function.getContext()),
        dominators(function), loops(dominators), origins(function, isOwn) {
    for (Instruction &instruction : instructions(function))
      if (allocates(&instruction))
        allocations.push_back(cast<CallInst>(&instruction));
      else if (frees(&instruction))
        releases.push_back(cast<CallInst>(&instruction));
      else if (isCallOf(&instruction, marker::iteration) && depthOf(&instruction) == 1)
        start = &instruction;
  }

  bool run() {
    if (!areAllLocal())
      return false;
    if (needsArena || mayOutliveItsSuccessor())
      useArena();
    else
      for_each(allocations, [&](CallInst *call) { replace(*call, localFor(*call)); });
    for_each(releases, std::mem_fn(&Instruction::eraseFromParent));
    return true;
  }

private:
  unsigned depthOf(const Instruction *instruction) const {
    return loops.getLoopDepth(instruction->getParent());
  }

  bool areAllLocal() const {
    return start &&
           all_of(allocations, [&](CallInst *call) { return dominators.dominates(start, call); }) &&
           all_of(releases,
                  [&](CallInst *call) {
                    return all_of(origins.of(call->getArgOperand(0)).roots, isOwn);
                  }) &&
           none_of(MemoryAccess::allIn(function), [&](const MemoryAccess &access) {
             return access.writes() && !origins.staysInside(access) &&
                    any_of(access.instruction->operands(), [&](const Use &operand) {
                      return &operand != access.pointer &&
                             any_of(origins.of(operand).roots, allocates);
                    });
           });
  }

  /// Whether a block may still be in use when the statement that allocated it runs again.
  bool mayOutliveItsSuccessor() const {
    ReversePostOrderTraversal<Function *> order(&function);
    return containsIrreducibleCFG<BasicBlock *>(order, loops) ||
           any_of(instructions(function), [&](Instruction &keeper) {
             bool isStore = isa<StoreInst>(keeper);
             if (!isStore && !(isa<PHINode>(keeper) && loops.isLoopHeader(keeper.getParent())))
               return false;
             return any_of(
                 origins.of(isStore ? keeper.getOperand(0) : &keeper).roots, [&](Value *root) {
                   auto *call = dyn_cast<Instruction>(root);
                   return allocates(root) &&
                          (isStore ? depthOf(call) > 1 || !isa<Constant>(sizeOperand(call))
                                   : loops.getLoopFor(keeper.getParent())->contains(call));
                 });
           });
  }

  static Value *sizeOperand(Instruction *call) { return call->getOperand(0); }

  /// A product that overflows becomes a size that does not fit.
  Value *sizeOf(CallInst &call) {
    if (!isCallOf(&call, "calloc"))
      return sizeOperand(&call);
    auto limited = [&](unsigned index) {
      return builder.CreateBinaryIntrinsic(Intrinsic::umin, call.getArgOperand(index),
                                           builder.getInt64(INT32_MAX));
    };
    return builder.CreateMul(limited(0), limited(1));
  }

  AllocaInst *newLocal(Type *type, const Twine &name) {
    auto *local = new AllocaInst(type, 0, nullptr, Align(blockAlignment), name,
                                 function.getEntryBlock().begin());
    builder.CreateLifetimeStart(local);
    return local;
  }

  Value *localFor(CallInst &call) {
    builder.SetInsertPoint(&call);
    Value *size = sizeOf(call);
    if (auto *bytes = dyn_cast<ConstantInt>(size))
      return newLocal(ArrayType::get(builder.getInt8Ty(), bytes->getZExtValue()), "block");
    // A container allocates only if it is not empty, and its array has to be known either way.
    Instruction *place = hoist(size)->getNextNode();
    return new AllocaInst(builder.getInt8Ty(), 0, size, Align(blockAlignment), "block",
                          isa<PHINode>(place) ? place->getParent()->getFirstNonPHI() : place);
  }

  /// Computes the value as early in the iteration as its operands allow, and returns that place.
  Instruction *hoist(Value *value) {
    auto *instruction = dyn_cast<Instruction>(value);
    if (!instruction || !dominators.dominates(start, instruction))
      return start;
    if (!isa<BinaryOperator, CastInst, IntrinsicInst>(instruction) ||
        !isSafeToSpeculativelyExecute(instruction))
      return instruction;
    Instruction *latest = start;
    for (Value *operand : instruction->operand_values())
      if (Instruction *own = hoist(operand);
          own != latest && dominators.dominates(latest, own->getNextNode()))
        latest = own;
    if (Instruction *place =
            isa<PHINode>(latest) ? latest->getParent()->getFirstNonPHI() : latest->getNextNode();
        place != instruction)
      instruction->moveBefore(place);
    return instruction;
  }

  void replace(CallInst &call, Value *block) {
    builder.SetInsertPoint(&call);
    if (isCallOf(&call, "calloc"))
      builder.CreateMemSet(block, builder.getInt8(0), sizeOf(call), Align(blockAlignment));
    call.replaceAllUsesWith(block);
    call.eraseFromParent();
  }

  /// Blocks follow each other, and the arena starts anew whenever all have been freed.
  void useArena() {
    Type *word = builder.getInt64Ty();
    builder.SetInsertPoint(start->getNextNode());
    AllocaInst *arena = newLocal(ArrayType::get(builder.getInt8Ty(), bundle::arenaBytes), "arena"),
               *top = newLocal(word, "top"), *live = newLocal(word, "blocks");
    builder.CreateStore(builder.getInt64(0), top);
    builder.CreateStore(builder.getInt64(0), live);
    for (CallInst *call : allocations) {
      builder.SetInsertPoint(call);
      Value *size = sizeOf(*call), *used = builder.CreateLoad(word, top);
      Value *room = builder.CreateSub(builder.getInt64(bundle::arenaBytes), used);
      failAt(SplitBlockAndInsertIfThen(builder.CreateICmpUGE(size, room), call, true),
             bundle::Fault::Exhausted);
      builder.SetInsertPoint(call);
      // Even an empty block has an address of its own.
      Value *taken =
          builder.CreateAdd(builder.CreateOr(size, blockAlignment - 1), builder.getInt64(1));
      builder.CreateStore(builder.CreateAdd(used, taken), top);
      builder.CreateStore(builder.CreateAdd(builder.CreateLoad(word, live), builder.getInt64(1)),
                          live);
      replace(*call, builder.CreateInBoundsPtrAdd(arena, used));
    }
    for (CallInst *call : releases) {
      builder.SetInsertPoint(call);
      Value *left = builder.CreateSub(
          builder.CreateLoad(word, live),
          builder.CreateZExt(builder.CreateIsNotNull(call->getArgOperand(0)), word));
      builder.CreateStore(left, live);
      builder.CreateStore(
          builder.CreateSelect(builder.CreateIsNull(left), left, builder.CreateLoad(word, top)),
          top);
    }
  }

  Function &function;
  bool needsArena;
  IRBuilder<> builder;
  DominatorTree dominators;
  LoopInfo loops;
  PointerOrigins origins;
  SmallVector<CallInst *> allocations, releases;
  /// The marker at which each iteration starts.
  Instruction *start = nullptr;
};

} // namespace

bool managesMemory(const Instruction &call) {
  return allocates(&call) || frees(&call) || isCallOf(&call, "realloc");
}

void localiseAllocations(Function &function, Simplifier &simplifier) {
  if (none_of(instructions(function), managesMemory))
    return;
  bool needsArena = false;
  for (Instruction *call : to_vector(make_pointer_range(instructions(function))))
    if (isCallOf(call, "realloc")) {
      expandReallocation(cast<CallInst>(*call));
      needsArena = true;
    }
  // Addresses can be followed only through loads and stores.
  expandMemoryCalls(function);
  simplifier.tidy(function);
  if (Localiser(function, needsArena).run())
    simplifier.tidy(function);
}

} // namespace tornado
