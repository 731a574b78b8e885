#include "LoopEnd.h"

#include "Jumps.h"
#include "StatementKinds.h"
#include "tornado/runtime.h"

using namespace clang;

namespace tornado {
namespace {

bool onlyReads(Stmt *expression, unsigned callDepth);

bool callsAccessor(CXXMemberCallExpr &call, unsigned callDepth) {
  constexpr unsigned deepest = 3;
  const CXXMethodDecl *method = call.getMethodDecl();
  auto *body = dyn_cast_or_null<CompoundStmt>(method ? method->getBody() : nullptr);
  auto *exit = body && body->size() == 1 ? dyn_cast<ReturnStmt>(body->body_front()) : nullptr;
  return exit && exit->getRetValue() && !method->isVirtual() && !method->isWeak() &&
         callDepth < deepest && onlyReads(exit->getRetValue(), callDepth + 1);
}

bool onlyReads(Stmt *expression, unsigned callDepth) {
  return !anyPart(expression, [&](Stmt *part) {
    auto *value = dyn_cast<Expr>(part);
    if (!value || value->getType().isVolatileQualified() || value->getType()->isAtomicType())
      return true;
    if (auto *call = dyn_cast<CXXMemberCallExpr>(part))
      return !callsAccessor(*call, callDepth);
    if (auto *unary = dyn_cast<UnaryOperator>(part))
      return unary->isIncrementDecrementOp();
    if (auto *binary = dyn_cast<BinaryOperator>(part))
      return binary->isAssignmentOp();
    return !isa<DeclRefExpr, MemberExpr, CXXThisExpr, ArraySubscriptExpr, ParenExpr, CastExpr,
                IntegerLiteral, FloatingLiteral, SubstNonTypeTemplateParmExpr>(part);
  });
}

bool isPlainNumber(QualType type) {
  const auto *builtin = type->getAs<BuiltinType>();
  return builtin && (builtin->isInteger() || builtin->getKind() == BuiltinType::Float ||
                     builtin->getKind() == BuiltinType::Double);
}

bool addOperands(Expr *condition, const Source &source, std::vector<std::string> &operands) {
  auto *binary = dyn_cast<BinaryOperator>(condition->IgnoreParenImpCasts());
  if (binary && binary->getOpcode() == BO_LAnd)
    return addOperands(binary->getLHS(), source, operands) &&
           addOperands(binary->getRHS(), source, operands);
  if (!binary || !(binary->isRelationalOp() || binary->getOpcode() == BO_NE))
    return false;
  for (Expr *operand : {binary->getLHS(), binary->getRHS()}) {
    std::optional<unsigned> first = source.tokenAt(operand->getBeginLoc()),
                            last = source.tokenAt(operand->getEndLoc());
    if (!first || !last || !isPlainNumber(operand->getType()) || !onlyReads(operand, 0))
      return false;
    std::string &text = operands.emplace_back();
    for (unsigned index = *first; index <= *last; ++index) {
      const SourceToken &token = source.stream.tokens[index];
      if (!token.inHostOutput || token.isFromSystem)
        return false;
      text += (index == *first ? "" : " ") + token.spelling;
    }
  }
  return true;
}

} // namespace

std::optional<LoopEnd> findLoopEnd(Stmt *loop, const Source &source) {
  std::optional<Control> control = asControl(loop);
  Expr *condition =
      control && control->isLoop && !control->variable && !control->expressions.empty()
          ? control->expressions[0]
          : nullptr;
  LoopEnd end;
  if (!condition || !addOperands(condition, source, end.operands) ||
      end.operands.size() > std::size_t{2} * TORNADO_MOST_COMPARISONS)
    return std::nullopt;
  std::optional<unsigned> last = source.tokenAt(condition->getEndLoc());
  if (!last)
    return std::nullopt;
  end.token = *last + 1;
  end.mayComeSooner = mayLeave(control->bodies[0]);
  const SourceToken &next = source.stream.tokens[end.token];
  return next.inHostOutput && !next.isFromMacro ? std::optional(std::move(end)) : std::nullopt;
}

} // namespace tornado
