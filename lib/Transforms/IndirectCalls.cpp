// A call through a pointer tests that pointer against the functions that the program could have put
// there. If it is none of them the launch fails, so the guess need not be complete.
#include "Passes.h"

#include "tornado/Analysis/CallTargets.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/CallPromotionUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include <numeric>

using namespace llvm;

namespace tornado {
namespace {

/// Each is inlined at each call.
constexpr std::size_t mostTargets = 64;

/// The entries that a load may take from a constant table of pointers, by their offsets.
std::vector<std::pair<std::int64_t, Constant *>> entriesFor(LoadInst &load) {
  Address address = MemoryAccess::of(&load)->address();
  auto *table = dyn_cast<GlobalVariable>(address.root);
  std::int64_t stride = 0;
  for (const Address::Term &term : address.terms)
    stride = std::gcd(stride, term.scale);
  if (!table || !table->isConstant() || !table->hasDefinitiveInitializer() || !stride ||
      !table->getInitializer()->needsRelocation())
    return {};
  const DataLayout &layout = load.getDataLayout();
  std::int64_t end = layout.getTypeAllocSize(table->getValueType());
  std::vector<std::pair<std::int64_t, Constant *>> entries;
  for (std::int64_t at = (address.constant % stride + stride) % stride; at < end; at += stride) {
    Constant *entry =
        ConstantFoldLoadFromConst(table->getInitializer(), load.getType(), APInt(64, at), layout);
    if (!entry || entries.size() == mostTargets)
      return {};
    entries.emplace_back(at, entry);
  }
  return entries;
}

Value *offsetOf(const Address &address, IRBuilder<> &builder) {
  Value *offset = builder.getInt64(address.constant);
  for (const Address::Term &term : address.terms)
    offset = builder.CreateAdd(
        offset, builder.CreateMul(builder.CreateSExtOrTrunc(term.index, builder.getInt64Ty()),
                                  builder.getInt64(term.scale)));
  return offset;
}

SmallVector<CallInst *> indirectCallsIn(Function &function) {
  SmallVector<CallInst *> calls;
  for (Instruction &instruction : instructions(function))
    if (auto *call = dyn_cast<CallInst>(&instruction); call && call->isIndirectCall())
      calls.push_back(call);
  return calls;
}

/// The dispatcher gets the pointer after the call's arguments.
void callThrough(Function &dispatcher, CallInst &call) {
  SmallVector<Value *> arguments(call.args());
  arguments.push_back(call.getCalledOperand());
  call.replaceAllUsesWith(IRBuilder<>(&call).CreateCall(&dispatcher, arguments));
  call.eraseFromParent();
}

} // namespace

bool splitCallAtChoice(CallInst &call, unsigned operand) {
  auto *choice = dyn_cast<SelectInst>(call.getOperand(operand));
  if (!choice)
    return false;
  std::array<Instruction *, 2> ends{};
  SplitBlockAndInsertIfThenElse(choice->getCondition(), &call, ends.data(), &ends[1]);
  PHINode *result = call.use_empty() ? nullptr : PHINode::Create(call.getType(), 2, "", &call);
  for (auto [side, end] : enumerate(ends)) {
    auto *own = cast<CallInst>(call.clone());
    own->setOperand(operand, choice->getOperand(1 + side));
    own->insertBefore(end);
    if (result)
      result->addIncoming(own, end->getParent());
    splitCallAtChoice(*own, operand);
  }
  if (result)
    call.replaceAllUsesWith(result);
  call.eraseFromParent();
  return true;
}

bool openConstantTables(Function &function) {
  bool changed = false;
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    auto *load = dyn_cast<LoadInst>(&instruction);
    auto entries = load && !load->isVolatile() ? entriesFor(*load) : decltype(entriesFor(*load))();
    // Only the table itself has the addresses that the host would store.
    if (entries.empty() || all_of(load->users(), [](User *user) {
          return isa<StoreInst>(user) &&
                 !isa<AllocaInst>(MemoryAccess::of(cast<StoreInst>(user))->address().root);
        }))
      continue;
    IRBuilder<> builder(load);
    Value *offset = offsetOf(MemoryAccess::of(load)->address(), builder),
          *value = entries[0].second;
    for (auto [at, entry] : drop_begin(entries))
      value =
          builder.CreateSelect(builder.CreateICmpEQ(offset, builder.getInt64(at)), entry, value);
    load->replaceAllUsesWith(value);
    load->eraseFromParent();
    changed = true;
  }
  for (CallInst *call : indirectCallsIn(function))
    changed |= splitCallAtChoice(*call, call->getCalledOperandUse().getOperandNo());
  return changed;
}

void callStoredFunctions(Function &function) {
  for (CallInst *call : indirectCallsIn(function)) {
    auto *load = dyn_cast<LoadInst>(call->getCalledOperand());
    Address slot = load ? MemoryAccess::of(load)->address() : Address();
    if (!isa_and_nonnull<AllocaInst>(slot.root) || !slot.terms.empty())
      continue;
    SetVector<Value *> stored;
    for (const MemoryAccess &access : MemoryAccess::allIn(function))
      if (Address address = access.address(); isa<StoreInst>(access.instruction) &&
                                              address.root == slot.root &&
                                              address.constant == slot.constant)
        stored.insert(access.instruction->getOperand(0));
    stored.remove_if(IsaPred<ConstantPointerNull>);
    if (stored.empty() || !all_of(stored, [&](Value *value) {
          return isa<Function>(value) && isLegalToPromote(*call, cast<Function>(value));
        }))
      continue;
    for (Value *target : stored)
      promoteCallWithIfThenElse(*call, cast<Function>(target));
    failAt(call, bundle::Fault::UnknownTarget);
    return;
  }
}

bool hasIndirectCalls(Function &function) { return !indirectCallsIn(function).empty(); }

bool TargetSwitcher::run(Function &function, const CallTargets &targets, CodeFinder codeOf) {
  bool changed = false;
  for (CallInst *call : indirectCallsIn(function)) {
    SmallVector<Function *> all = targets.of(*call), recursive;
    all.truncate(std::min(all.size(), mostTargets));
    erase_if(all, [&](Function *target) { return !isLegalToPromote(*call, target); });
    erase_if(all, [&](Function *target) { return !codeOf(*target); });
    if (all.empty())
      continue;
    copy_if(all, std::back_inserter(recursive), [](Function *target) {
      return any_of(indirectCallsIn(*target), [&](CallInst *own) {
        return own->getFunctionType() == target->getFunctionType();
      });
    });
    if (recursive.size() < 2 || call->getFunctionType()->isVarArg())
      recursive.clear();
    erase_if(all, [&](Function *target) { return is_contained(recursive, target); });
    for (Function *target : all)
      promoteCallWithIfThenElse(*call, target).setCalledFunction(codeOf(*target));
    if (recursive.empty())
      failAt(call, bundle::Fault::UnknownTarget);
    else
      callThrough(dispatcherFor(*call, recursive, codeOf), *call);
    changed = true;
  }
  return changed;
}

Function &TargetSwitcher::dispatcherFor(CallInst &call, ArrayRef<Function *> targets,
                                        CodeFinder codeOf) {
  Function *&dispatcher = dispatchers[targets.vec()];
  if (dispatcher)
    return *dispatcher;
  SmallVector<Type *> parameters(call.getFunctionType()->params());
  parameters.push_back(call.getCalledOperand()->getType());
  dispatcher = Function::Create(FunctionType::get(call.getType(), parameters, false),
                                GlobalValue::InternalLinkage, "dispatch", call.getModule());
  IRBuilder<> builder(BasicBlock::Create(call.getContext(), "", dispatcher));
  if (DISubprogram *first = targets[0]->getSubprogram()) {
    DISubprogram *own = MDNode::replaceWithDistinct(first->clone());
    dispatcher->setSubprogram(own);
    builder.SetCurrentDebugLocation(DILocation::get(own->getContext(), own->getLine(), 0, own));
  }
  SmallVector<Value *> arguments(make_pointer_range(dispatcher->args()));
  Value *callee = arguments.pop_back_val();
  CallInst *inner = builder.CreateCall(call.getFunctionType(), callee, arguments);
  inner->setAttributes(call.getAttributes());
  call.getType()->isVoidTy() ? builder.CreateRetVoid() : builder.CreateRet(inner);
  for (Function *target : targets)
    promoteCallWithIfThenElse(*inner, target).setCalledFunction(codeOf(*target));
  failAt(inner, bundle::Fault::UnknownTarget);
  removeUnreachableBlocks(*dispatcher);
  return *dispatcher;
}

} // namespace tornado
