// Rewrites a statement of the host's, which will never run, so that its effects can be read off.
#include "Passes.h"

#include "tornado/Analysis/CallTargets.h"
#include "tornado/Analysis/HostEffects.h"
#include "tornado/Analysis/LlvmVersions.h"

#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/CallPromotionUtils.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace tornado {

void keepAlive(IRBuilder<> &builder, Value *variable, std::uint64_t size) {
  Type *type = ArrayType::get(builder.getInt8Ty(), size);
  auto *place = new GlobalVariable(*builder.GetInsertBlock()->getModule(), type, false,
                                   GlobalValue::ExternalLinkage, nullptr, sinkPrefix);
  builder.CreateMemCpy(place, Align(1), variable, Align(1), size);
}

static void markOnce(CallBase &call, const char *mark) {
  call.addFnAttr(Attribute::get(call.getContext(), mark));
}

bool callTargetsDirectly(CallBase &call, const CallTargets &targets) {
  constexpr const char *done = "tornado-targets-tried";
  constexpr std::size_t mostTargets = 8;
  if (!call.isIndirectCall() || call.hasFnAttr(done))
    return false;
  markOnce(call, done);
  bool changed = false;
  for (SmallVector<Function *> all = targets.of(call);
       Function * target : ArrayRef(all).take_front(mostTargets))
    if (isLegalToPromote(call, target)) {
      promoteCallWithIfThenElse(call, target);
      changed = true;
    }
  return changed;
}

void keepOnlyInitialisers(Function &copy, Function &constructor) {
  auto found = find_if(instructions(copy), [](Instruction &instruction) {
    auto *call = dyn_cast<CallBase>(&instruction);
    return call && call->getCalledOperand()->getName().starts_with(marker::body);
  });
  // The constructor of a complete object mostly just calls that of a base.
  if (found == inst_end(copy))
    return;
  auto *start = cast<CallBase>(&*found);
  auto *end = BasicBlock::Create(copy.getContext(), "", &copy);
  Type *result = copy.getReturnType();
  ReturnInst::Create(copy.getContext(), result->isVoidTy() ? nullptr : copy.getArg(0), end);
  BasicBlock *block = start->getParent();
  BasicBlock *rest = block->splitBasicBlock(start);
  block->getTerminator()->eraseFromParent();
  IRBuilder<> builder(block);
  SmallVector<Value *> arguments(make_pointer_range(copy.args()));
  CallBase *body = nullptr;
  if (auto *invoke = dyn_cast<InvokeInst>(start)) {
    invoke->getUnwindDest()->replacePhiUsesWith(rest, block);
    body = builder.CreateInvoke(&constructor, end, invoke->getUnwindDest(), arguments);
  } else {
    body = builder.CreateCall(&constructor, arguments);
    builder.CreateBr(end);
  }
  body->addFnAttr(Attribute::get(copy.getContext(), attribute::constructor));
  removeUnreachableBlocks(copy);
}

bool addCallsOfComparison(CallBase &call) {
  constexpr const char *done = "tornado-compares";
  bool isSearch = isCallOf(&call, "bsearch");
  unsigned first = isSearch;
  if (!(isSearch || isCallOf(&call, "qsort")) || call.arg_size() != first + 4 ||
      !describeCall(call) || call.hasFnAttr(done))
    return false;
  markOnce(call, done);
  Value *elements = call.getArgOperand(first), *size = call.getArgOperand(first + 2),
        *comparison = call.getArgOperand(first + 3);
  IRBuilder<> builder(&call.getFunction()->getEntryBlock().front());
  Value *outcome = builder.CreateAlloca(builder.getInt32Ty());
  builder.SetInsertPoint(&call);
  // The comparisons may find what the sort has already moved.
  CallInst *copy = builder.CreateCall(call.getCalledFunction(), SmallVector<Value *>(call.args()));
  markOnce(*copy, done);
  Value *count = builder.CreateBinaryIntrinsic(Intrinsic::umax, call.getArgOperand(first + 1),
                                               ConstantInt::get(size->getType(), 1));
  auto eachElement = [&] {
    auto [body, index] = insertCountedLoop(count, *builder.GetInsertPoint());
    builder.SetInsertPoint(body);
    return builder.CreatePtrAdd(elements, builder.CreateMul(index, size));
  };
  Value *left = isSearch ? call.getArgOperand(0) : eachElement(), *right = eachElement();
  CallInst *compared = builder.CreateCall(
      FunctionType::get(builder.getInt32Ty(), {left->getType(), right->getType()}, false),
      comparison, {left, right});
  markOnce(*compared, attribute::throughPointer);
  builder.CreateStore(compared, outcome);
  keepAlive(builder, outcome, sizeof(std::int32_t));
  return true;
}

void loadBothChoices(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    auto *load = dyn_cast<LoadInst>(&instruction);
    if (!load || !load->isSimple() || !load->getType()->isPointerTy())
      continue;
    auto *element = dyn_cast<GetElementPtrInst>(load->getPointerOperand());
    auto *choice = dyn_cast<SelectInst>(element ? element->getOperand(element->getNumOperands() - 1)
                                                : load->getPointerOperand());
    if (!choice)
      continue;
    IRBuilder<> builder(load);
    auto loadWith = [&](Value *chosen) {
      if (!element)
        return builder.CreateLoad(load->getType(), chosen);
      Instruction *own = builder.Insert(element->clone());
      own->setOperand(own->getNumOperands() - 1, chosen);
      return builder.CreateLoad(load->getType(), own);
    };
    Value *ifTrue = loadWith(choice->getTrueValue()), *ifFalse = loadWith(choice->getFalseValue());
    load->replaceAllUsesWith(builder.CreateSelect(choice->getCondition(), ifTrue, ifFalse));
    load->eraseFromParent();
  }
}

} // namespace tornado
