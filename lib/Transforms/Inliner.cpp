#include "Passes.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/CFG.h>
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

} // namespace

void dropHints(Function &function) {
  unsigned vtableLoad = function.getContext().getMDKindID(vtableLoadMark);
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    MDNode *loop = instruction.getMetadata(LLVMContext::MD_loop);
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

bool cutComplaints(Function &function) {
  auto isErrorStream = [](Value *stream) {
    if (auto *load = dyn_cast<LoadInst>(stream))
      return load->getPointerOperand()->getName() == "stderr";
    return stream->getName() == "_ZSt4cerr";
  };
  PostDominatorTree later(function);
  auto start = find_if(instructions(function),
                       [](Instruction &i) { return isCallOf(&i, marker::iteration); });
  SmallVector<Instruction *> complaints;
  for (BasicBlock &block : function) {
    auto call = find_if(block, [&](Instruction &i) {
      return isa<CallInst>(i) && any_of(i.operand_values(), isErrorStream);
    });
    if (call != block.end() && start != inst_end(function) &&
        !later.dominates(&block, start->getParent()))
      complaints.push_back(&*block.getFirstNonPHIOrDbgOrAlloca());
  }
  for (Instruction *first : complaints)
    failAt(first, bundle::Fault::FailingPath);
  removeUnreachableBlocks(function);
  return !complaints.empty();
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
  flattenOnce(function);
}

void Inliner::flattenOnce(Function &function) {
  if (!finished.try_emplace(&function, false).second)
    return;
  for (Argument &argument : function.args())
    argument.removeAttr(Attribute::NoAlias);
  function.removeFnAttr(Attribute::OptimizeNone);
  dropHandlers(function);
  separateCleanups(function);
  // Tidying can turn a call through a pointer into a direct one.
  do {
    dropHints(function);
    cutFailingPaths(function);
    simplifier.tidy(function);
  } while (inlineCalls(function));
  finished[&function] = true;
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
    if (!callee || callee->isDeclaration() || callee->isInterposable() ||
        callee->getFunctionType() != call->getFunctionType())
      continue;
    call->setCalledFunction(callee);
    flattenOnce(*callee);
    if (!finished[callee])
      callee->addFnAttr("tornado-recursive");
    else if (callee->isVarArg() && isDeadEnd(&callee->getEntryBlock()))
      call->setDoesNotReturn(), changed = true;
    else if (callee->isVarArg())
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
