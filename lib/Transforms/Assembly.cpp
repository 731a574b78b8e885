// Libraries use two kinds of inline assembly only to restrain an optimiser. Both have a plain
// meaning, which a kernel can have too.
#include "Passes.h"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Operator.h>
#include <llvm/Support/Regex.h>

using namespace llvm;

namespace tornado {
namespace {

/// A packed minimum or maximum, whose operands a compiler is not to swap.
Value *expandExtreme(CallInst &call, const InlineAsm &code) {
  static const Regex extreme(
      R"(^(v(min|max)p[sd] \$1, \$2, \$0:=x,x,x|(min|max)p[sd] \$1, \$0:=x,x,0),~)");
  std::string text = (Twine(code.getAsmString()) + ":" + code.getConstraintString()).str();
  StringRef name = StringRef(text).ltrim('v').split(' ').first;
  Type *type = call.getType(), *element = type->getScalarType();
  if (code.getDialect() != InlineAsm::AD_ATT || !extreme.match(text) || !type->isVectorTy() ||
      !(name.ends_with("s") ? element->isFloatTy() : element->isDoubleTy()) ||
      any_of(call.args(), [&](Value *operand) { return operand->getType() != type; }))
    return nullptr;
  // The source wins if they are equal, or if one is a NaN.
  Value *source = call.getArgOperand(0), *other = call.getArgOperand(1);
  IRBuilder<> builder(&call);
  return builder.CreateSelect(name.starts_with("max") ? builder.CreateFCmpOGT(other, source)
                                                      : builder.CreateFCmpOLT(other, source),
                              other, source);
}

bool mayReassociate(Function &function) {
  return any_of(instructions(function), [](Instruction &instruction) {
    return isa<FPMathOperator>(instruction) && instruction.hasAllowReassoc();
  });
}

/// No instruction, and one value that goes in and comes out. It keeps `x + big - big` as it is,
/// which exact arithmetic does anyway.
Value *expandBarrier(CallInst &call, const InlineAsm &code) {
  static const Regex sameValue(R"(^=[^,]*,0(,~\{(dirflag|fpsr|flags)\})*$)");
  if (!code.getAsmString().empty() || !sameValue.match(code.getConstraintString()) ||
      mayReassociate(*call.getFunction()))
    return nullptr;
  Value *value = call.getArgOperand(call.arg_size() - 1);
  if (call.getType()->isVoidTy())
    return call.getParamElementType(0) == value->getType()
               ? IRBuilder<>(&call).CreateStore(value, call.getArgOperand(0))
               : nullptr;
  return call.getType() == value->getType() ? value : nullptr;
}

} // namespace

void expandAssembly(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function)))
    if (auto *call = dyn_cast<CallInst>(&instruction); call && call->isInlineAsm()) {
      const auto &code = *cast<InlineAsm>(call->getCalledOperand());
      Value *meaning = expandExtreme(*call, code);
      meaning = meaning ? meaning : expandBarrier(*call, code);
      if (meaning) {
        call->replaceAllUsesWith(meaning);
        call->eraseFromParent();
      }
    }
}

} // namespace tornado
