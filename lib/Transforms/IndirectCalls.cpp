// A call through a pointer tests that pointer against the functions that the program could have put
// there. If it is none of them the launch fails, so the guess need not be complete.
#include "Passes.h"

#include "tornado/Analysis/CallTargets.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/CallPromotionUtils.h>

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
    if (entries.empty())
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

bool hasIndirectCalls(Function &function) { return !indirectCallsIn(function).empty(); }

bool switchOverTargets(Function &function, const CallTargets &targets,
                       function_ref<Function *(Function &)> codeOf) {
  bool changed = false;
  for (CallInst *call : indirectCallsIn(function)) {
    SmallVector<Function *> all = targets.of(*call);
    bool hasTarget = false;
    for (Function *target : ArrayRef(all).take_front(mostTargets))
      if (Function *code = isLegalToPromote(*call, target) ? codeOf(*target) : nullptr) {
        promoteCallWithIfThenElse(*call, target).setCalledFunction(code);
        hasTarget = true;
      }
    if (hasTarget)
      failAt(call, bundle::Fault::UnknownTarget);
    changed |= hasTarget;
  }
  return changed;
}

} // namespace tornado
