// Rewrites a statement of the host's, which will never run, so that its effects can be read off.
#include "LocalUses.h"
#include "Passes.h"

#include "tornado/Analysis/CallTargets.h"
#include "tornado/Analysis/HostEffects.h"
#include "tornado/Analysis/LlvmVersions.h"

#include <llvm/Analysis/ValueTracking.h>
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

static constexpr const char *lacksExtras = "tornado-lacks-extra-arguments";

static CallBase *replaceCall(CallBase &call, FunctionCallee callee, ArrayRef<Value *> arguments) {
  IRBuilder<> builder(&call);
  CallBase *made = nullptr;
  if (auto *invoke = dyn_cast<InvokeInst>(&call))
    made =
        builder.CreateInvoke(callee, invoke->getNormalDest(), invoke->getUnwindDest(), arguments);
  else
    made = builder.CreateCall(callee, arguments);
  call.replaceAllUsesWith(made);
  call.eraseFromParent();
  return made;
}

bool passFormatsOn(Function &copy) {
  SmallSetVector<Value *, 2> lists;
  for (Instruction &instruction : make_early_inc_range(instructions(copy)))
    if (isa<VAStartInst, VACopyInst, VAEndInst>(instruction)) {
      for (Value *list : cast<CallBase>(instruction).args())
        lists.insert(getUnderlyingObject(list));
      instruction.eraseFromParent();
    }
  for (Value *list : lists) {
    if (!isa<AllocaInst>(list))
      return false;
    for (Use *use : finalUsesOf(*list)) {
      auto *call = dyn_cast<CallBase>(use->getUser());
      if (call && call->isLifetimeStartOrEnd())
        continue;
      Function *callee = call ? call->getCalledFunction() : nullptr;
      if (!callee || !callee->isDeclarationForLinker() ||
          use->getOperandNo() + 1 != call->arg_size() ||
          !is_contained({"vprintf", "vfprintf", "vsprintf", "vsnprintf"}, callee->getName()))
        return false;
      FunctionType *type = FunctionType::get(callee->getReturnType(),
                                             callee->getFunctionType()->params().drop_back(), true);
      markOnce(
          *replaceCall(*call,
                       copy.getParent()->getOrInsertFunction(callee->getName().drop_front(), type),
                       SmallVector<Value *>(drop_end(call->args()))),
          lacksExtras);
    }
  }
  return true;
}

void addExtraArguments(ArrayRef<CallBase *> inlined, ArrayRef<Value *> extras) {
  for (CallBase *call : inlined)
    if (call->hasFnAttr(lacksExtras)) {
      SmallVector<Value *> arguments(call->args());
      append_range(arguments, extras);
      replaceCall(*call, {call->getFunctionType(), call->getCalledOperand()}, arguments);
    }
}

void describeRecursion(Function &copy, Function &original) {
  auto isHandedIn = [](Value *pointer) {
    SmallVector<const Value *> objects;
    if (pointer)
      getUnderlyingObjects(pointer, objects, nullptr, /*MaxLookup=*/0);
    return pointer && all_of(objects, IsaPred<Argument, AllocaInst, ConstantPointerNull>);
  };
  SmallVector<CallBase *> calls;
  for (Instruction &instruction : instructions(copy)) {
    auto *call = dyn_cast<CallBase>(&instruction);
    std::optional<MemoryAccess> access = MemoryAccess::of(&instruction);
    if (call && call->getCalledFunction() == &original) {
      calls.push_back(call);
      if (any_of(call->args(), [&](Value *given) {
            return given->getType()->isPointerTy() && !isHandedIn(given);
          }))
        return;
    } else if (std::optional<KnownCall> known = call ? describeCall(*call) : std::nullopt) {
      if (any_of(known->effects, [&](const CallEffect &effect) {
            return effect.kind > bundle::Effect::Kind::Overwrite || effect.isOnCharacters ||
                   !isHandedIn(effect.pointer);
          }))
        return;
    } else if (access ? instruction.isAtomic() || instruction.isVolatile() ||
                            !isHandedIn(access->pointer->get())
                      : call || instruction.mayReadOrWriteMemory()) {
      return;
    }
  }
  if (calls.empty())
    return;
  Function *deeper = Function::Create(original.getFunctionType(), GlobalValue::ExternalLinkage,
                                      "__tornado_recursion", copy.getParent());
  deeper->addFnAttr(attribute::library, "v0");
  for (CallBase *call : calls)
    call->setCalledFunction(deeper);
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
