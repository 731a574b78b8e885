#include "tornado/Analysis/Pseudo.h"

#include <llvm/IR/Module.h>

using namespace llvm;

namespace tornado {

constexpr StringLiteral prefix = "tornado.";

CallInst *createPseudo(IRBuilderBase &builder, Pseudo kind, Type *result,
                       ArrayRef<Value *> arguments) {
  SmallVector<Type *> types;
  for (Value *argument : arguments)
    types.push_back(argument->getType());
  FunctionType *type = FunctionType::get(result, types, false);
  std::string name = prefix.str() + std::to_string(int(kind));
  raw_string_ostream(name) << '.' << *type;

  auto *function = cast<Function>(
      builder.GetInsertBlock()->getModule()->getOrInsertFunction(name, type).getCallee());
  function->setDoesNotThrow();
  if (kind == Pseudo::Fail)
    function->setDoesNotReturn();
  else
    function->setWillReturn();
  if (kind >= Pseudo::Barrier) {
    // Other work-items may do anything meanwhile, and all must come to the same call.
    function->setConvergent();
  } else if (kind <= Pseudo::GetState) {
    function->setDoesNotAccessMemory();
    function->setSpeculatable();
  } else if (kind <= Pseudo::Store) {
    function->setMemoryEffects(
        MemoryEffects::argMemOnly(kind == Pseudo::Load ? ModRefInfo::Ref : ModRefInfo::Mod));
  } else {
    function->setOnlyAccessesInaccessibleMemory();
  }
  return builder.CreateCall(function, arguments);
}

std::optional<Pseudo> pseudoKind(const Value *value) {
  const auto *call = dyn_cast<CallInst>(value);
  StringRef name = call ? call->getCalledOperand()->getName() : "";
  unsigned kind = 0;
  if (!name.consume_front(prefix) || !call->getCalledFunction() || name.consumeInteger(10, kind))
    return std::nullopt;
  return Pseudo(kind);
}

std::uint64_t constantArgument(const Value *call, unsigned index) {
  return cast<ConstantInt>(cast<CallInst>(call)->getArgOperand(index))->getZExtValue();
}

bool isCallOf(const Value *value, StringRef function) {
  const auto *call = dyn_cast<CallBase>(value);
  return call && call->getCalledFunction() && call->getCalledFunction()->getName() == function;
}

bool isCallOfAny(const Value *value, std::initializer_list<StringRef> functions) {
  return any_of(functions, [&](StringRef function) { return isCallOf(value, function); }) &&
         cast<CallBase>(value)->getCalledFunction()->isDeclaration();
}

} // namespace tornado
