// No device has `long double`, but libraries use it for constants, as <random> does for the range
// of an engine. This computes those.
#include "Passes.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/InstIterator.h>

#include <cmath>
#include <cstring>

using namespace llvm;

namespace tornado {
namespace {

bool usesLongDouble(const Instruction &instruction) {
  return any_of(instruction.operand_values(),
                [](const Value *operand) { return operand->getType()->isX86_FP80Ty(); });
}

/// LLVM folds calls only in types up to `double`. The translator runs where the program will, so
/// its own library has the same type.
Constant *resultOf(const CallInst &call) {
  using Function = long double (*)(long double);
  StringRef name = call.getCalledOperand()->getName();
  Function function = name.consume_front("llvm.") ? StringSwitch<Function>(name.split('.').first)
                                                        .Case("log", logl)
                                                        .Case("log2", log2l)
                                                        .Case("exp", expl)
                                                        .Case("sqrt", sqrtl)
                                                        .Default(nullptr)
                                                  : nullptr;
  const auto *argument = function ? dyn_cast<ConstantFP>(call.getArgOperand(0)) : nullptr;
  if (!argument || call.getType()->getFPMantissaWidth() != std::numeric_limits<long double>::digits)
    return nullptr;
  constexpr unsigned bits = 80;
  long double number = 0;
  std::memcpy(&number, argument->getValueAPF().bitcastToAPInt().getRawData(), bits / 8);
  number = function(number);
  std::array<std::uint64_t, 2> words{};
  std::memcpy(words.data(), &number, bits / 8);
  return ConstantFP::get(call.getContext(),
                         APFloat(APFloat::x87DoubleExtended(), APInt(bits, words)));
}

bool foldCalls(Function &function) {
  bool changed = false;
  for (Instruction &instruction : make_early_inc_range(instructions(function)))
    if (auto *call = dyn_cast<CallInst>(&instruction); call && usesLongDouble(*call))
      if (Constant *result = resultOf(*call)) {
        call->replaceAllUsesWith(result);
        call->eraseFromParent();
        changed = true;
      }
  return changed;
}

} // namespace

void foldLongDoubles(Function &function, Simplifier &simplifier) {
  while (any_of(instructions(function), usesLongDouble) &&
         (foldCalls(function) || simplifier.unrollAround(function, usesLongDouble)))
    simplifier.tidy(function);
}

} // namespace tornado
