// OpenCL C 1.2 has no pointer that may lead to more than one kind of memory, and a device's
// addresses are not the host's. So every access must name its array, and every other use of a
// pointer must see the address that the host would.
#include "Passes.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/Utils/Local.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace tornado {
namespace {

using Roots = SmallSetVector<Value *, 4>;
/// Loads of rows that are repeated at each access, and the arithmetic of their addresses.
using Reloaded = SmallPtrSet<Value *, 8>;

/// Also lists the phis on the way.
Roots rootsOf(Value *pointer, SmallVectorImpl<PHINode *> *phis = nullptr) {
  Roots roots;
  SmallSetVector<Value *, 8> reached;
  reached.insert(pointer);
  for (std::size_t next = 0; next < reached.size(); ++next) {
    if (auto *step = dyn_cast<GEPOperator>(reached[next]))
      reached.insert(step->getPointerOperand());
    else if (auto *phi = dyn_cast<PHINode>(reached[next]))
      reached.insert(phi->op_begin(), phi->op_end());
    else if (auto *selection = dyn_cast<SelectInst>(reached[next]))
      reached.insert(selection->op_begin() + 1, selection->op_end());
    else if (auto *frozen = dyn_cast<FreezeInst>(reached[next]))
      reached.insert(frozen->getOperand(0));
    else if (!isa<ConstantPointerNull, UndefValue>(reached[next]))
      roots.insert(reached[next]);
  }
  for (Value *passed : reached)
    if (auto *phi = dyn_cast<PHINode>(passed); phi && phis)
      phis->push_back(phi);
  return roots;
}

/// Whether all its roots still have the values there that the access's pointer was made from. One
/// that has come round a loop through a phi may have been computed anew since. A root that is among
/// `reloaded` is worked out again, so only its operands count.
bool hasRootsAtHand(const MemoryAccess &access, const DominatorTree &dominators,
                    const Reloaded &reloaded) {
  SmallVector<PHINode *> phis;
  std::function<bool(Value *, Instruction *)> precedes = [&](Value *value, Instruction *place) {
    return reloaded.contains(value)
               ? all_of(cast<User>(value)->operand_values(),
                        [&](Value *operand) { return precedes(operand, place); })
               : dominators.dominates(value, place);
  };
  auto precede = [&](const Roots &roots, Instruction *place) {
    return all_of(roots, [&](Value *root) { return precedes(root, place); });
  };
  return precede(rootsOf(access.pointer->get(), &phis), access.instruction) &&
         all_of(phis, [&](PHINode *phi) { return precede(rootsOf(phi), phi); });
}

void addWithAddress(Value *value, Reloaded &reloaded) {
  reloaded.insert(value);
  for (Value *operand : cast<User>(value)->operand_values())
    if (isa<GetElementPtrInst, CastInst>(operand))
      addWithAddress(operand, reloaded);
}

/// In `row = odd ? a[i] : b[i]` neither load is at hand where the row is written. They can be
/// repeated there, if the loop stores no pointers in the host's memory.
Reloaded findChosenRows(ArrayRef<MemoryAccess> accesses, const DominatorTree &dominators) {
  auto isFromTable = [](Value *root) {
    auto *load = dyn_cast<LoadInst>(root);
    return load && isPseudo(MemoryAccess::of(load)->address().root, Pseudo::Uniform);
  };
  Reloaded reloaded;
  for (const MemoryAccess &access : accesses) {
    Roots roots = access.writes() ? rootsOf(access.pointer->get()) : Roots();
    if (all_of(roots, isDeviceRoot))
      continue;
    if (access.type->isPointerTy() || access.type->isIntegerTy(64))
      return {};
    if (!hasRootsAtHand(access, dominators, {}))
      for (Value *root : make_filter_range(roots, isFromTable))
        addWithAddress(root, reloaded);
  }
  return reloaded;
}

/// The one side of a selection that leads to this root, or null. A subscript that both sides shared
/// would make an array of the `x` in `std::max(x, a[i])`.
Value *sideLeadingTo(Value *root, Value *choice) {
  auto *selection = dyn_cast<SelectInst>(choice);
  for (unsigned side = 1; selection && side <= 2; ++side)
    if (Value *pointer = selection->getOperand(side);
        decompose(pointer, selection->getDataLayout()).root == root &&
        !rootsOf(selection->getOperand(3 - side)).contains(root))
      return pointer;
  return nullptr;
}

/// Builds an integer that follows a pointer through phis and selections.
class Mirror {
public:
  /// `ofRoot` may insert at the builder. Subscripts add to the integer if `addsSubscripts`.
  using RootRule = std::function<Value *(Value *root, IRBuilder<> &)>;
  Mirror(Function &function, bool addsSubscripts, RootRule ofRoot)
      : function(function), addsSubscripts(addsSubscripts), ofRoot(std::move(ofRoot)) {}

  Value *of(Value *pointer) {
    if (Value *known = mirrors.lookup(pointer))
      return known;
    IRBuilder<> builder(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    if (auto *phi = dyn_cast<PHINode>(pointer)) {
      builder.SetInsertPoint(phi);
      PHINode *mirror =
          builder.CreatePHI(builder.getInt64Ty(), phi->getNumIncomingValues(), phi->getName());
      mirrors[pointer] = mirror;
      for (auto [from, incoming] : zip(phi->blocks(), phi->incoming_values()))
        mirror->addIncoming(of(incoming), from);
      return mirror;
    }
    if (auto *instruction = dyn_cast<Instruction>(pointer))
      builder.SetInsertPoint(instruction->getNextNode());
    Value *mirror = compute(pointer, builder);
    // A cycle through a phi may have come by here meanwhile.
    return mirrors.try_emplace(pointer, mirror).first->second;
  }

private:
  Value *compute(Value *pointer, IRBuilder<> &builder) {
    if (isa<ConstantPointerNull, UndefValue>(pointer))
      return builder.getInt64(0);
    if (auto *frozen = dyn_cast<FreezeInst>(pointer))
      return of(frozen->getOperand(0));
    if (auto *selection = dyn_cast<SelectInst>(pointer))
      return builder.CreateSelect(selection->getCondition(), of(selection->getTrueValue()),
                                  of(selection->getFalseValue()));
    auto *step = dyn_cast<GEPOperator>(pointer);
    if (!step)
      return ofRoot(pointer, builder);
    Value *base = of(step->getPointerOperand());
    return addsSubscripts
               ? builder.CreateAdd(base, emitGEPOffset(&builder, function.getDataLayout(), step),
                                   "", false, step->isInBounds())
               : base;
  }

  Function &function;
  bool addsSubscripts;
  RootRule ofRoot;
  DenseMap<Value *, Value *> mirrors;
};

/// The subscripts of `pointer`, applied to `base` in place of the choice that they start from.
Value *rebase(Value *pointer, Value *choice, Value *base, IRBuilder<> &builder) {
  if (pointer == choice)
    return base;
  auto *step = cast<GEPOperator>(pointer);
  return builder.CreateGEP(step->getSourceElementType(),
                           rebase(step->getPointerOperand(), choice, base, builder),
                           SmallVector<Value *>(step->indices()));
}

class ChoiceSplitter {
public:
  explicit ChoiceSplitter(Function &function)
      : function(function),
        offsets(function, true, [](Value *, IRBuilder<> &builder) { return builder.getInt64(0); }),
        tags(function, false,
             [this](Value *root, IRBuilder<> &builder) { return builder.getInt64(tagOf(root)); }) {}

  /// A choice within one array waits for `isFinal`, since its phi may yet be simplified away.
  bool run(bool isFinal) {
    DominatorTree dominators(function);
    SmallVector<std::pair<MemoryAccess, Roots>> choices;
    std::vector<MemoryAccess> accesses = MemoryAccess::allIn(function);
    if (isFinal)
      reloaded = findChosenRows(accesses, dominators);
    for (const MemoryAccess &access : accesses) {
      if (!isa<PHINode, SelectInst, FreezeInst>(access.address().root))
        continue;
      Roots roots = rootsOf(access.pointer->get());
      if (!roots.empty() && (isFinal || roots.size() > 1) &&
          hasRootsAtHand(access, dominators, reloaded))
        choices.emplace_back(access, roots);
    }
    for (const auto &[access, roots] : choices)
      split(access, roots);
    return !choices.empty();
  }

private:
  std::uint64_t tagOf(Value *root) {
    return numbers.try_emplace(root, numbers.size()).first->second;
  }

  Value *reload(Value *value, IRBuilder<> &builder) {
    if (!reloaded.contains(value))
      return value;
    Instruction *copy = cast<Instruction>(value)->clone();
    for (Use &operand : copy->operands())
      operand.set(reload(operand, builder));
    return builder.Insert(copy);
  }

  Value *pointerInto(Value *root, const MemoryAccess &access, IRBuilder<> &builder) {
    Value *choice = access.address().root;
    Value *base = sideLeadingTo(root, choice);
    return rebase(access.pointer->get(), choice,
                  base ? base : builder.CreatePtrAdd(reload(root, builder), offsets.of(choice)),
                  builder);
  }

  void split(const MemoryAccess &access, const Roots &roots) {
    Instruction *original = access.instruction;
    IRBuilder<> builder(original);
    if (roots.size() == 1)
      return access.pointer->set(pointerInto(roots[0], access, builder));

    Value *tag = tags.of(access.address().root);
    offsets.of(access.address().root);
    BasicBlock *test = original->getParent(), *after = test->splitBasicBlock(original);
    test->getTerminator()->eraseFromParent();
    PHINode *merged = original->use_empty()
                          ? nullptr
                          : PHINode::Create(original->getType(), roots.size(), "", original);
    for (Value *root : roots) {
      BasicBlock *arm = test;
      builder.SetInsertPoint(test);
      if (root != roots.back()) {
        arm = BasicBlock::Create(function.getContext(), "", &function, after);
        test = BasicBlock::Create(function.getContext(), "", &function, after);
        builder.CreateCondBr(builder.CreateICmpEQ(tag, builder.getInt64(tagOf(root))), arm, test);
        builder.SetInsertPoint(arm);
      }
      Value *pointer = pointerInto(root, access, builder);
      Instruction *copy = builder.Insert(original->clone());
      copy->setOperand(access.pointer->getOperandNo(), pointer);
      builder.CreateBr(after);
      if (merged)
        merged->addIncoming(copy, arm);
    }
    if (merged)
      original->replaceAllUsesWith(merged);
    original->eraseFromParent();
  }

  Function &function;
  DenseMap<Value *, std::uint64_t> numbers;
  Reloaded reloaded;
  Mirror offsets, tags;
};

/// A copy of the subscripts, but not of the root.
Value *repeatSubscripts(Value *pointer, IRBuilder<> &builder) {
  auto *step = dyn_cast<GetElementPtrInst>(pointer);
  if (!step)
    return pointer;
  Instruction *copy = step->clone();
  copy->setOperand(0, repeatSubscripts(step->getPointerOperand(), builder));
  return builder.Insert(copy);
}

/// An address from a loop's test may be used again after the loop, where it would become a phi.
void moveAddressesOutOfLoops(Function &function) {
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  for (const MemoryAccess &access : MemoryAccess::allIn(function))
    for (Value *pointer = access.pointer->get(); isa<GetElementPtrInst>(pointer);) {
      auto *step = cast<GetElementPtrInst>(pointer);
      const Loop *loop = loops.getLoopFor(step->getParent());
      if (!loop || loop->contains(access.instruction)) {
        pointer = step->getPointerOperand();
        continue;
      }
      BasicBlock *before = dominators.getNode(loop->getHeader())->getIDom()->getBlock();
      if (bool changed = false; loop->makeLoopInvariant(step, changed, before->getTerminator()))
        continue;
      IRBuilder<> builder(access.instruction);
      access.pointer->set(repeatSubscripts(access.pointer->get(), builder));
      break;
    }
}

} // namespace

bool splitPointerChoices(Function &function) {
  return ChoiceSplitter(function).run(/*isFinal=*/false);
}

void settlePointerChoices(Function &function) { ChoiceSplitter(function).run(/*isFinal=*/true); }

void lowerPointers(Function &function) {
  for (const MemoryAccess &access : MemoryAccess::allIn(function))
    if (isa<PHINode, SelectInst, FreezeInst, ConstantPointerNull, UndefValue>(
            access.address().root))
      throw Refusal{Reason::UntracedPointer, placeOf(access.instruction),
                    "the array behind this pointer cannot be found before the loop"};
  moveAddressesOutOfLoops(function);

  SmallVector<Instruction *> users(make_pointer_range(instructions(function)));
  // Made-up addresses, far from any of the host's, keep comparisons and differences right.
  std::int64_t madeUp = -(std::int64_t(1) << 60);
  Mirror addresses(function, true, [&](Value *root, IRBuilder<> &builder) {
    return isDeviceRoot(root) ? builder.getInt64(madeUp += madeUpSpacing)
                              : builder.CreatePtrToInt(root, builder.getInt64Ty());
  });
  SmallVector<std::pair<Instruction *, Value *>> replacements;
  for (Instruction *user : users) {
    IRBuilder<> builder(user);
    auto isPointer = [&](unsigned operand) {
      return user->getOperand(operand)->getType()->isPointerTy();
    };
    if (isa<PtrToIntInst>(user)) {
      replacements.emplace_back(
          user, builder.CreateZExtOrTrunc(addresses.of(user->getOperand(0)), user->getType()));
    } else if (isa<ICmpInst>(user) && isPointer(0)) {
      Value *left = addresses.of(user->getOperand(0)), *right = addresses.of(user->getOperand(1));
      // No address of the host's is negative, and signed comparisons show that nothing wraps.
      auto *comparison = cast<ICmpInst>(user);
      replacements.emplace_back(user,
                                builder.CreateICmp(comparison->getSignedPredicate(), left, right));
    } else if (isa<StoreInst>(user) && isPointer(0)) {
      user->setOperand(0, addresses.of(user->getOperand(0)));
    } else if (isPseudo(user, Pseudo::Result) && isPointer(1)) {
      replacements.emplace_back(
          user, createPseudo(builder, Pseudo::Result, builder.getVoidTy(),
                             {user->getOperand(0), addresses.of(user->getOperand(1))}));
    }
  }
  for (auto [user, replacement] : replacements)
    user->replaceAllUsesWith(replacement);
  for (auto [user, replacement] : replacements)
    user->eraseFromParent();
}

} // namespace tornado
