#include "Passes.h"

#include "tornado/Analysis/Analyses.h"
#include "tornado/Analysis/CallTargets.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace tornado {
namespace {

/// Each function of a long chain gets a copy of all that lies below it.
constexpr unsigned maxCopiedInstructions = 1000000;

/// The value of this attribute names the limit, for the refusal of the call.
constexpr const char *tooLarge = "tornado-too-large";

std::string sizeLimitText() {
  return "the limit is " + std::to_string(maxInlinedInstructions) + " instructions";
}

/// Whether it is a call that did not fit into the function in which it was written.
bool didNotFit(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  return call && call->hasFnAttr(tooLarge) &&
         call->getFnAttr(tooLarge).getValueAsString() == sizeLimitText();
}

/// Such a call counts for much, or each of the functions above it would be filled up in vain.
std::size_t inlinedSizeOf(Function &function) {
  std::size_t size = 0;
  for (Instruction &instruction : instructions(function))
    size += didNotFit(instruction) ? maxInlinedInstructions / 8 : 1;
  return size;
}

/// The device's compiler gets these.
constexpr const char *unrollHints[] = {"llvm.loop.unroll.count", "llvm.loop.unroll.enable"};

/// Exceptions need no handlers here: a `throw` fails the launch, and the host runs the loop.
void dropHandlers(Function &function) {
  for (BasicBlock &block : function)
    if (auto *invoke = dyn_cast<InvokeInst>(block.getTerminator()))
      changeToCall(invoke);
  removeUnreachableBlocks(function);
  function.setPersonalityFn(nullptr);
}

/// The blocks from which every path reaches a call that does not return.
SetVector<BasicBlock *> doomedBlocks(Function &function) {
  SetVector<BasicBlock *> doomed;
  for (Instruction &instruction : instructions(function))
    if (auto *call = dyn_cast<CallInst>(&instruction); call && call->doesNotReturn())
      doomed.insert(call->getParent());
  // A loop that prints before the end is doomed too, so look for what can still return.
  SetVector<BasicBlock *> returning;
  for (BasicBlock &block : function)
    if (isa<ReturnInst>(block.getTerminator()) && !doomed.contains(&block))
      returning.insert(&block);
  for (std::size_t next = 0; next < returning.size(); ++next)
    for (BasicBlock *from : predecessors(returning[next]))
      if (!doomed.contains(from))
        returning.insert(from);
  for (std::size_t next = 0; next < doomed.size(); ++next)
    for (BasicBlock *from : predecessors(doomed[next]))
      if (!returning.contains(from))
        doomed.insert(from);
  return doomed;
}

void cutFailingPaths(Function &function) {
  for (BasicBlock *block : doomedBlocks(function))
    if (!isPseudo(&*block->getFirstNonPHIOrDbgOrAlloca(), Pseudo::Fail))
      failAt(&*block->getFirstNonPHIOrDbgOrAlloca(), bundle::Fault::FailingPath);
  removeUnreachableBlocks(function);
}

/// What a kernel has in place of a call of this library function, or null.
Constant *fixedResultOf(Function &callee) {
  Type *type = callee.getReturnType();
  if (type->isPointerTy() && is_contained(characterTableFinders, callee.getName()))
    return callee.getParent()->getOrInsertGlobal(callee.getName().str() + foundSuffix, type);
  // The standard lets this find no memory, and the stable algorithms then work in place.
  return callee.getName().starts_with("_ZSt20get_temporary_bufferI") && !type->isVoidTy()
             ? Constant::getNullValue(type)
             : nullptr;
}

/// As it does if it makes an object with virtual functions, or a `std::function`.
bool makesCallable(Function &function) {
  return any_of(instructions(function), [](Instruction &instruction) {
    return any_of(instruction.operand_values(), [&](Value *operand) {
      return operand->stripInBoundsOffsets()->getName().starts_with("_ZTV") ||
             (isa<Function>(operand) && isa<StoreInst>(instruction) &&
              isa<AllocaInst>(MemoryAccess::of(&instruction)->address().root));
    });
  });
}

} // namespace

void dropHints(Function &function) {
  unsigned vtableLoad = function.getContext().getMDKindID(vtableLoadMark);
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    MDNode *loop = instruction.getMetadata(LLVMContext::MD_loop);
    if (!tagOf(&instruction, Tag::Elastic))
      instruction.dropUnknownNonDebugMetadata({LLVMContext::MD_range, vtableLoad});
    if (loop &&
        any_of(unrollHints, [&](StringRef hint) { return findOptionMDForLoopID(loop, hint); }))
      instruction.setMetadata(LLVMContext::MD_loop, loop);
    auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction);
    switch (intrinsic ? intrinsic->getIntrinsicID() : Intrinsic::not_intrinsic) {
    case Intrinsic::expect:
    case Intrinsic::expect_with_probability:
    case Intrinsic::launder_invariant_group:
      intrinsic->replaceAllUsesWith(intrinsic->getArgOperand(0));
      intrinsic->eraseFromParent();
      break;
    case Intrinsic::is_constant:
      intrinsic->replaceAllUsesWith(ConstantInt::getFalse(function.getContext()));
      intrinsic->eraseFromParent();
      break;
    case Intrinsic::stacksave:
    case Intrinsic::invariant_start:
      intrinsic->replaceAllUsesWith(PoisonValue::get(intrinsic->getType()));
      [[fallthrough]];
    case Intrinsic::stackrestore:
    case Intrinsic::invariant_end:
    case Intrinsic::lifetime_end:
    case Intrinsic::assume:
    case Intrinsic::prefetch:
    case Intrinsic::experimental_noalias_scope_decl:
      intrinsic->eraseFromParent();
      break;
    default:
      break;
    }
  }
}

void failAt(Instruction *instruction, bundle::Fault fault) {
  IRBuilder<> builder(instruction);
  createPseudo(builder, Pseudo::Fail, builder.getVoidTy(), builder.getInt32(int(fault)));
  changeToUnreachable(instruction);
}

void noteFault(IRBuilder<> &builder, Value *condition, bundle::Fault fault) {
  createPseudo(builder, Pseudo::FailIf, builder.getVoidTy(),
               {condition, builder.getInt32(int(fault))});
}

void Inliner::flatten(Function &function) {
  copied = 0;
  progress.erase(&function);
  flattenOnce(function);
  // The optimiser can follow such an object's addresses of code to their calls, one call a round.
  constexpr unsigned mostRounds = 8;
  for (unsigned round = 0; round < mostRounds && makesCallable(function); ++round) {
    simplifier.combine(function);
    splitPointerChoices(function);
    callStoredFunctions(function);
    inlineAll(function);
  }
  // Only here is it sure that no caller would make such a call a direct one.
  if (hasIndirectCalls(function) &&
      callTargetsDirectly(function, CallTargets(*function.getParent(), attribute::kernelTarget)))
    inlineAll(function);
}

void Inliner::flattenOnce(Function &function) {
  if (!progress.try_emplace(&function, Progress::Started).second)
    return;
  for (Argument &argument : function.args())
    argument.removeAttr(Attribute::NoAlias);
  function.removeFnAttr(Attribute::OptimizeNone);
  dropHandlers(function);
  separateCleanups(function);
  inlineAll(function);
  if (!cycleThrough(function).empty())
    simplifier.removeTailCalls(function);
  SmallVector<Function *> cycle = cycleThrough(function);
  progress[&function] = Progress::Waiting;
  if (any_of(cycle, [&](Function *other) { return progress[other] == Progress::Started; }))
    return;
  if (!cycle.empty())
    removeRecursion(cycle);
  progress[&function] = Progress::Finished;
}

void Inliner::inlineAll(Function &function) {
  // Tidying can turn a call through a pointer into a direct one.
  do {
    dropHints(function);
    cutFailingPaths(function);
    simplifier.tidy(function);
  } while (inlineCalls(function) || openConstantTables(function));
  foldLongDoubles(function, simplifier);
}

SmallVector<Function *> Inliner::cycleThrough(Function &function) const {
  SetVector<Function *> cycle;
  cycle.insert(&function);
  bool isRecursive = false;
  for (std::size_t next = 0; next < cycle.size(); ++next)
    for (Instruction &instruction : instructions(cycle[next])) {
      auto *call = dyn_cast<CallInst>(&instruction);
      auto found = progress.find(call ? call->getCalledFunction() : nullptr);
      if (found != progress.end() && found->second != Progress::Finished) {
        cycle.insert(found->first);
        isRecursive = true;
      }
    }
  return isRecursive ? to_vector(cycle) : SmallVector<Function *>();
}

void Inliner::removeRecursion(ArrayRef<Function *> cycle) {
  Function &head = *cycle[0];
  Function *loop =
      any_of(cycle, std::mem_fn(&Function::isVarArg)) ? nullptr : mergeIntoLoop(cycle, simplifier);
  for (Function *member : cycle)
    if (loop) {
      progress.erase(member);
    } else {
      progress[member] = Progress::Finished;
      member->addFnAttr("tornado-recursive");
    }
  if (!loop)
    return;

  // A first level of its own lets the optimiser see where the recursion is never entered.
  constexpr unsigned mostCopies = 2;
  auto isOwnCall = [&](const Use &use) {
    auto *call = dyn_cast<CallInst>(use.getUser());
    return call && call->isCallee(&use) && call->getFunction() == &head;
  };
  if (cycle.size() == 1 && count_if(head.uses(), isOwnCall) <= mostCopies) {
    head.replaceUsesWithIf(loop, isOwnCall);
  } else {
    BasicBlock *entry = BasicBlock::Create(head.getContext(), "", &head, &head.getEntryBlock());
    IRBuilder<> builder(entry);
    if (DISubprogram *described = head.getSubprogram())
      builder.SetCurrentDebugLocation(
          DILocation::get(head.getContext(), described->getLine(), 0, described));
    CallInst *call =
        builder.CreateCall(loop, SmallVector<Value *>(make_pointer_range(head.args())));
    call->getType()->isVoidTy() ? builder.CreateRetVoid() : builder.CreateRet(call);
    removeUnreachableBlocks(head);
  }
  inlineAll(head);
}

bool Inliner::callTargetsDirectly(Function &function, const CallTargets &targets) {
  bool changed = switcher.run(function, targets,
                              [&](Function &target) { return codeOfTarget(target, targets); });
  removeUnreachableBlocks(function);
  return changed;
}

Function *Inliner::codeOfTarget(Function &target, const CallTargets &targets) {
  if (auto known = targetCode.find(&target); known != targetCode.end())
    return known->second;
  if (target.isDeclaration())
    return &target;
  flattenOnce(target);
  if (any_of(instructions(target), [](Instruction &instruction) {
        auto *call = dyn_cast<CallInst>(&instruction);
        return call && !deviceCanMake(*call) && !call->isIndirectCall() && !managesMemory(*call) &&
               !(call->getCalledFunction() && isOutput(*call->getCalledFunction()));
      }))
    return targetCode[&target] = nullptr;
  ValueToValueMapTy map;
  Function *code = targetCode[&target] = CloneFunction(&target, map);
  code->setLinkage(GlobalValue::InternalLinkage);
  code->removeFnAttr(attribute::kernelTarget);
  callTargetsDirectly(*code, targets);
  return code;
}

bool Inliner::inlineCalls(Function &function) {
  SmallVector<CallInst *> calls;
  for (Instruction &instruction : instructions(function))
    if (auto *call = dyn_cast<CallInst>(&instruction); call && !didNotFit(*call))
      calls.push_back(call);

  SmallVector<std::pair<CallInst *, std::string>> kept;
  bool changed = false;
  std::size_t size = inlinedSizeOf(function);
  for (CallInst *call : calls) {
    if (call->getCalledFunction() && call->getCalledFunction()->isDeclaration())
      supply(call->getCalledFunction()->getName());
    auto *callee = dyn_cast<Function>(call->getCalledOperand()->stripPointerCastsAndAliases());
    if (Constant *result = callee ? fixedResultOf(*callee) : nullptr) {
      call->replaceAllUsesWith(result);
      call->eraseFromParent();
      changed = true;
      continue;
    }
    if (!callee || callee->isDeclaration() || callee->isInterposable() || isOutput(*callee) ||
        callee->getFunctionType() != call->getFunctionType())
      continue;
    call->setCalledFunction(callee);
    flattenOnce(*callee);
    if (progress[callee] != Progress::Finished)
      continue;
    if (callee->isVarArg() && isDeadEnd(&callee->getEntryBlock()))
      call->setDoesNotReturn(), changed = true;
    else if (any_of(instructions(callee), [](Instruction &i) { return isa<VAStartInst>(i); }))
      continue;
    else if (size + inlinedSizeOf(*callee) > maxInlinedInstructions)
      kept.emplace_back(call, sizeLimitText());
    else if (copied > maxCopiedInstructions)
      kept.emplace_back(call, "inlining may copy " + std::to_string(maxCopiedInstructions) +
                                  " instructions in all");
    else if (InlineFunctionInfo info; !callee->hasFnAttribute("tornado-recursive") &&
                                      InlineFunction(*call, info).isSuccess()) {
      size += inlinedSizeOf(*callee);
      copied += callee->getInstructionCount();
      changed = true;
    }
  }
  // Tidying may yet make room.
  if (!changed)
    for (const auto &[call, limit] : kept)
      call->addFnAttr(Attribute::get(function.getContext(), tooLarge, limit));
  return changed;
}

} // namespace tornado
