// A driver's roots, quotients and sines each have a branch for extreme operands. A work-item that
// is alone in its unit waits at each, and cannot overlap one with the next. So a stretch of
// arithmetic takes quick forms with no branch, and is repeated if any had such an operand.
#include "Passes.h"

#include "tornado/Analysis/Analyses.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace tornado {
namespace {

struct QuickForm {
  Quick kind;
  SmallVector<Value *, 2> operands;
};

bool isFunction(const Value *value, StringRef name) {
  const auto *call = dyn_cast<CallInst>(value);
  return call && mathFunctionOf(*call) == name;
}

std::optional<QuickForm> quickFormOf(Instruction &instruction) {
  if (!instruction.getType()->isDoubleTy())
    return std::nullopt;
  for (auto [name, kind] :
       {std::pair{"sqrt", Quick::Root}, {"sin", Quick::Sine}, {"cos", Quick::Cosine}})
    if (isFunction(&instruction, name))
      return QuickForm{kind, {instruction.getOperand(0)}};
  Value *dividend = nullptr, *divisor = nullptr;
  if (!match(&instruction, m_FDiv(m_Value(dividend), m_Value(divisor))))
    return std::nullopt;
  if (!match(dividend, m_FPOne()))
    return QuickForm{Quick::Quotient, {dividend, divisor}};
  return isFunction(divisor, "sqrt")
             ? QuickForm{Quick::InverseRoot, {cast<User>(divisor)->getOperand(0)}}
             : QuickForm{Quick::Inverse, {divisor}};
}

/// The instructions that have quick forms from `first` on, and those that depend on them. They can
/// all be repeated before `end`.
struct Stretch {
  explicit Stretch(Instruction *first) : end(first) {
    for (; !end->isTerminator() && !end->mayHaveSideEffects(); end = end->getNextNode()) {
      bool isQuick = quickFormOf(*end).has_value();
      if (!isQuick && none_of(end->operand_values(), [&](Value *operand) {
            return members.contains(dyn_cast<Instruction>(operand));
          }))
        continue;
      if (!isQuick && (end->mayReadFromMemory() || end->getType()->isPointerTy() ||
                       !isSafeToSpeculativelyExecute(end)))
        break;
      members.insert(end);
      quickForms += isQuick;
    }
  }

  SetVector<Instruction *> members;
  unsigned quickForms = 0;
  Instruction *end;
};

Value *ask(IRBuilder<> &builder, Pseudo question, Type *type, const QuickForm &form) {
  SmallVector<Value *> arguments{builder.getInt32(int(form.kind))};
  append_range(arguments, form.operands);
  return createPseudo(builder, question, type, arguments);
}

void takeQuickly(const Stretch &stretch) {
  IRBuilder<> builder(stretch.end);
  Value *areModerate = nullptr;
  DenseMap<Value *, Value *> quick;
  for (Instruction *member : stretch.members) {
    builder.SetInsertPoint(member);
    std::optional<QuickForm> form = quickFormOf(*member);
    Instruction *copy = form ? nullptr : builder.Insert(member->clone(), member->getName());
    if (copy) {
      for (Use &operand : copy->operands())
        operand = quick.lookup(operand) ?: operand.get();
      quick[member] = copy;
      continue;
    }
    for (Value *&operand : form->operands)
      operand = quick.lookup(operand) ?: operand;
    quick[member] = ask(builder, Pseudo::Quick, member->getType(), *form);
    Value *isModerate = ask(builder, Pseudo::IsModerate, builder.getInt1Ty(), *form);
    areModerate = areModerate ? builder.CreateAnd(areModerate, isModerate) : isModerate;
  }

  BasicBlock *head = stretch.end->getParent();
  Instruction *slowEnd = SplitBlockAndInsertIfElse(areModerate, stretch.end, /*Unreachable=*/false);
  for (Instruction *member : stretch.members)
    member->moveBefore(slowEnd);
  builder.SetInsertPoint(stretch.end);
  for (Instruction *member : stretch.members) {
    if (!member->isUsedOutsideOfBlock(slowEnd->getParent()))
      continue;
    PHINode *either = builder.CreatePHI(member->getType(), 2, member->getName());
    member->replaceUsesOutsideBlock(either, slowEnd->getParent());
    either->addIncoming(quick[member], head);
    either->addIncoming(member, slowEnd->getParent());
  }
}

} // namespace

void takeQuickMath(Function &function) {
  std::vector<Stretch> stretches;
  for (BasicBlock &block : function)
    for (Instruction *next = block.getFirstNonPHI(); !next->isTerminator();) {
      Stretch stretch(next);
      next = stretch.end == next ? next->getNextNode() : stretch.end;
      if (stretch.quickForms > 1)
        stretches.push_back(std::move(stretch));
    }
  for (const Stretch &stretch : stretches)
    takeQuickly(stretch);
}

} // namespace tornado
