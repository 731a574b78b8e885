// A kernel logs each call that prints, and the host makes those calls afterwards, in the order of
// the iterations. A path that prints in any other way fails.
#include "Passes.h"

#include "tornado/Support/OutputFunctions.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/Regex.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;
using Logged = tornado::bundle::Output::Argument;

namespace tornado {
namespace {

bool isStandardStream(const Value *value) {
  return isa<GlobalVariable>(value) &&
         is_contained({"_ZSt4cout", "_ZSt4cerr", "_ZSt4clog", "_ZNSt3__14coutE", "_ZNSt3__14cerrE"},
                      value->getName());
}

bool isStandardFile(const Value *value) {
  const auto *load = dyn_cast<LoadInst>(value);
  return load && isa<GlobalVariable>(load->getPointerOperand()) &&
         is_contained({"stdout", "stderr"}, load->getPointerOperand()->getName());
}

bool prints(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  return (call && call->getCalledFunction() && isOutput(*call->getCalledFunction())) ||
         any_of(instruction.operand_values(), [](const Value *operand) {
           return isStandardStream(operand) || isStandardFile(operand);
         });
}

/// Whether it takes the stream first, and returns it.
bool isInsertion(const CallInst &call) {
  return call.getCalledFunction() && call.getCalledFunction()->getName().starts_with("_Z") &&
         canBeLogged(call.getCalledFunction()->getName());
}

/// Has `stream << std::endl` call the manipulator itself, and each insertion name its stream.
void straightenInsertions(Function &function) {
  for (BasicBlock *block : ReversePostOrderTraversal(&function))
    for (Instruction &instruction : make_early_inc_range(*block)) {
      auto *call = dyn_cast<CallInst>(&instruction);
      if (auto *manipulator = isCallOf(&instruction, "_ZNSolsEPFRSoS_E")
                                  ? dyn_cast<Function>(call->getArgOperand(1))
                                  : nullptr) {
        CallInst *direct = IRBuilder<>(call).CreateCall(manipulator, call->getArgOperand(0));
        call->replaceAllUsesWith(direct);
        std::exchange(call, direct)->eraseFromParent();
      }
      if (call && isInsertion(*call))
        call->replaceAllUsesWith(call->getArgOperand(0));
    }
}

/// Lets a call that prints one of several literals become one call for each.
void splitChoicesOfText(Function &function) {
  for (unsigned operand = 0; operand < bundle::Output::mostIntegers; ++operand)
    for (Instruction *instruction : to_vector(make_pointer_range(instructions(function))))
      if (auto *call = dyn_cast<CallInst>(instruction);
          call && prints(*call) && operand < call->arg_size() &&
          call->getArgOperand(operand)->getType()->isPointerTy())
        splitCallAtChoice(*call, operand);
}

/// Replaces the call, unless the host could not repeat it from numbers and literals alone.
bool log(CallInst &call, LoopCode &code, const GlobalFinder &findGlobal) {
  static const Regex writesCount("%[^a-zA-Z]*[hljzt]*n");
  Function *callee = call.getCalledFunction();
  if (!callee || !canBeLogged(callee->getName()) || !call.use_empty() ||
      call.arg_size() > bundle::Output::mostIntegers || !findGlobal(*callee))
    return false;
  bundle::Output output;
  SmallVector<Value *> logged{callee};
  for (Value *argument : call.args()) {
    Type *type = argument->getType();
    if (StringRef text; type->isPointerTy() && getConstantStringInfo(argument, text, false)) {
      if (writesCount.match(text))
        return false;
      output.arguments.push_back({Logged::Kind::Text, text.str()});
      continue;
    }
    if (!nodeBits(type) ||
        (type->isPointerTy() && !isStandardStream(argument) && !isStandardFile(argument)))
      return false;
    output.arguments.push_back(
        {type->isFloatingPointTy() ? Logged::Kind::Real : Logged::Kind::Integer, ""});
    logged.push_back(argument);
  }
  if (std::ranges::count(output.arguments, Logged::Kind::Real, &Logged::kind) >
      bundle::Output::mostReals)
    return false;

  IRBuilder<> builder(&call);
  SmallVector<Value *> words{builder.getInt32(code.kernel.outputs.size())};
  for (Value *value : logged) {
    Value *bits =
        builder.CreateBitOrPointerCast(value, builder.getIntNTy(nodeBits(value->getType())));
    auto place = find(call.args(), value);
    words.push_back(builder.CreateIntCast(
        bits, builder.getInt64Ty(),
        place != call.arg_end() && call.paramHasAttr(place - call.arg_begin(), Attribute::SExt)));
  }
  createPseudo(builder, Pseudo::Print, builder.getVoidTy(), words);
  code.kernel.outputs.push_back(std::move(output));
  call.eraseFromParent();
  return true;
}

} // namespace

bool isOutput(const Function &function) {
  return isOutputFunction(function.getName()) &&
         (function.isDeclaration() || function.getName().starts_with("_Z"));
}

bool takeOutput(LoopCode &code, const GlobalFinder &findGlobal) {
  Function &function = code.function;
  auto start = find_if(instructions(function),
                       [](Instruction &i) { return isCallOf(&i, marker::iteration); });
  if (start == inst_end(function) || none_of(instructions(function), prints))
    return false;
  straightenInsertions(function);
  splitChoicesOfText(function);
  // A loop that prints in each iteration has nothing to gain, unless those are long.
  PostDominatorTree later(function);
  bool hasInnerLoops = LoopInfo(DominatorTree(function)).getLoopsInPreorder().size() > 1;
  SmallVector<BasicBlock *> failing;
  for (BasicBlock &block : function) {
    bool isConditional = !later.dominates(&block, start->getParent());
    for (Instruction &instruction : make_early_inc_range(block))
      if (auto *call = dyn_cast<CallInst>(&instruction); call && (isConditional || hasInnerLoops))
        log(*call, code, findGlobal);
    if (isConditional &&
        any_of(block, [](Instruction &i) { return prints(i) && !isa<PtrToIntInst>(i); }))
      failing.push_back(&block);
  }
  for (BasicBlock *block : failing)
    failAt(&*block->getFirstNonPHIOrDbgOrAlloca(), bundle::Fault::FailingPath);
  removeUnreachableBlocks(function);
  return true;
}

} // namespace tornado
