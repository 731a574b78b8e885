#include "Passes.h"

#include "tornado/Analysis/Analyses.h"
#include "tornado/Analysis/Uses.h"
#include "tornado/Support/Text.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace tornado {
namespace {

/// Every device has 64 KiB for constants. Tables that the host can name take less of it.
constexpr std::uint64_t namedTableBudget = 16384, tableBudget = 60000;

void expandConstantExpressions(Function &function) {
  SmallVector<Instruction *> pending(make_pointer_range(instructions(function)));
  while (!pending.empty()) {
    Instruction *user = pending.pop_back_val();
    for (Use &use : user->operands()) {
      auto *expression = dyn_cast<ConstantExpr>(use.get());
      if (!expression)
        continue;
      Instruction *expanded = pending.emplace_back(expression->getAsInstruction());
      expanded->insertBefore(pointOf(use));
      replaceUse(use, expanded);
    }
  }
}

/// Whether a copy would serve as well, because nothing depends on the address itself.
bool isOnlyRead(GlobalVariable &global, Function &function) {
  SetVector<Value *> pointers;
  pointers.insert(&global);
  for (std::size_t next = 0; next < pointers.size(); ++next)
    for (User *user : pointers[next]->users()) {
      auto *instruction = dyn_cast<Instruction>(user);
      if (!instruction || instruction->getFunction() != &function)
        continue;
      if (isa<GetElementPtrInst, PHINode, SelectInst>(user))
        pointers.insert(user);
      else if (!isa<LoadInst, MemTransferInst>(user))
        return false;
    }
  return true;
}

void bindGlobals(LoopCode &code, const GlobalFinder &findGlobal) {
  MapVector<GlobalValue *, Instruction *> globals;
  for (Instruction &instruction : instructions(code.function)) {
    auto *call = dyn_cast<CallInst>(&instruction);
    for (Value *operand : call ? call->args() : instruction.operands())
      if (auto *global = dyn_cast<GlobalValue>(operand))
        globals.insert({global, &instruction});
  }

  std::uint64_t tableBytes = 0;
  for (auto [global, user] : globals) {
    auto *variable = dyn_cast<GlobalVariable>(global);
    if (!variable && !findGlobal(*global))
      throw Refusal{Reason::IndirectCall, placeOf(user),
                    "it takes the address of " + quote(sourceName(*global))};
    Type *type = global->getValueType();
    std::uint64_t size = type->isSized() ? code.function.getDataLayout().getTypeAllocSize(type) : 0;
    bool canBeTable = variable && variable->isConstant() && variable->hasDefinitiveInitializer() &&
                      !variable->getInitializer()->needsRelocation();
    std::optional<Index> index;
    if (!canBeTable || tableBytes + size > namedTableBudget ||
        !isOnlyRead(*variable, code.function))
      index = findGlobal(*global);
    if (!index && canBeTable && tableBytes + size <= tableBudget) {
      tableBytes += size;
      continue;
    }
    if (!index)
      throw Refusal{Reason::HiddenVariable, placeOf(user),
                    "it uses " + quote(sourceName(*global)) +
                        ", which cannot be named from outside"};
    Index node = code.nodes.leaf(Op::GlobalAddress, 64, *index);
    code.names[node] = sourceName(*global);
    code.variableSizes[node] = size;
    global->replaceUsesWithIf(code.uniformValue(node, global->getType()), [&](Use &use) {
      auto *instruction = dyn_cast<Instruction>(use.getUser());
      auto *call = dyn_cast<CallInst>(use.getUser());
      return instruction && instruction->getFunction() == &code.function &&
             !(call && call->isCallee(&use));
    });
  }
}

/// A named reduction's variable belongs to the work-item. Its first value arrives in pieces.
void bindNamedReduction(LoopCode &code, unsigned number) {
  Function &function = code.function;
  unsigned object = code.outlined.reductions[number].object;
  IRBuilder<> builder(&function.getEntryBlock(), function.getEntryBlock().begin());
  for (auto [isFlag, argument] :
       {std::pair{0U, object}, {1U, code.outlined.objects.size() + number}})
    function.getArg(argument)->replaceAllUsesWith(
        createPseudo(builder, Pseudo::StateAddress, builder.getPtrTy(),
                     {builder.getInt32(number), builder.getInt32(isFlag)}));

  std::uint64_t size = code.outlined.objects[object].size, piece = MinAlign(size, 8);
  std::vector<Index> &initial = code.namedInitials.emplace_back();
  for (std::uint64_t at = 0; at < size; at += piece)
    initial.push_back(
        code.nodes.unary(Op::Load, piece * 8,
                         code.nodes.binary(Op::Add, code.nodes.leaf(Op::ObjectAddress, 64, object),
                                           code.nodes.constant(at))));
}

} // namespace

std::string sourceName(const GlobalValue &global) {
  if (const auto *function = dyn_cast<Function>(&global))
    return readableName(*function);
  // LLVM numbers the statics of one name, and a whole program adds each unit's hash to them.
  StringRef symbol = global.getName();
  auto isSuffix = [](StringRef part) {
    constexpr std::size_t shortestHash = 12;
    return !part.empty() && all_of(part, part.size() < shortestHash ? isDigit : isHexDigit);
  };
  while (isSuffix(symbol.rsplit('.').second))
    symbol = symbol.rsplit('.').first;
  std::string name = demangle(symbol);
  return name.substr(name.find_last_of(":.") + 1);
}

void bindInputs(LoopCode &code, const GlobalFinder &findGlobal) {
  for (Instruction &instruction : make_early_inc_range(instructions(code.function)))
    if (auto *call = dyn_cast<IntrinsicInst>(&instruction);
        call && call->getIntrinsicID() == Intrinsic::threadlocal_address) {
      call->replaceAllUsesWith(call->getArgOperand(0));
      call->eraseFromParent();
    }
  expandConstantExpressions(code.function);
  bindGlobals(code, findGlobal);
  for (unsigned number = 0; number < code.outlined.reductions.size(); ++number)
    bindNamedReduction(code, number);

  for (auto [index, object] : enumerate(code.outlined.objects)) {
    Argument *argument = code.function.getArg(index);
    Index node = code.nodes.leaf(Op::ObjectAddress, 64, index);
    code.names[node] = object.name;
    code.variableSizes[node] = object.size;
    argument->replaceAllUsesWith(code.uniformValue(node, argument->getType()));
  }
}

} // namespace tornado
