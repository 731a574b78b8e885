#include "Mentions.h"

#include "Reach.h"

using namespace clang;

namespace tornado {
namespace {

bool onlyReads(const ValueDecl *variable, Stmt *statement, bool isRead) {
  if (auto *reference = dyn_cast<DeclRefExpr>(statement))
    return isRead || reference->getDecl() != variable;
  auto *conversion = dyn_cast<ImplicitCastExpr>(statement);
  if (isa<UnaryExprOrTypeTraitExpr>(statement) ||
      (conversion && conversion->getCastKind() == CK_LValueToRValue))
    isRead = true;
  else if (conversion && conversion->getCastKind() == CK_NoOp)
    isRead |= conversion->getType()->isPointerType() && !conversion->isGLValue()
                  ? conversion->getType()->getPointeeType().isConstQualified()
                  : conversion->getType().isConstQualified();
  else if (!conversion && !isa<ParenExpr, MemberExpr, ArraySubscriptExpr>(statement))
    isRead = false;
  return llvm::all_of(partsOf(statement),
                      [&](Stmt *part) { return onlyReads(variable, part, isRead); });
}

void addTopExpressions(Stmt *statement, SmallVector<Expr *> &found) {
  auto *expression = dyn_cast_or_null<Expr>(statement);
  auto *comma = expression ? dyn_cast<BinaryOperator>(expression->IgnoreParenImpCasts()) : nullptr;
  if (comma && comma->isCommaOp()) {
    addTopExpressions(comma->getLHS(), found);
    addTopExpressions(comma->getRHS(), found);
  } else if (expression) {
    found.push_back(expression->IgnoreParenImpCasts());
  } else if (auto *block = dyn_cast_or_null<CompoundStmt>(statement)) {
    for (Stmt *part : block->body()) {
      if (anyPart(part, llvm::IsaPred<ContinueStmt, GotoStmt>))
        return;
      addTopExpressions(part, found);
    }
  }
}

} // namespace

const ValueDecl *declarationNamedBy(const Stmt *statement) {
  const auto *expression = dyn_cast_or_null<Expr>(statement);
  expression = expression ? expression->IgnoreParenImpCasts() : nullptr;
  if (const auto *member = dyn_cast_or_null<MemberExpr>(expression))
    return isa<CXXThisExpr>(member->getBase()->IgnoreParenImpCasts()) ? member->getMemberDecl()
                                                                      : nullptr;
  const auto *reference = dyn_cast_or_null<DeclRefExpr>(expression);
  return reference ? reference->getDecl() : nullptr;
}

std::pair<Expr *, Expr *> asElement(Stmt *statement) {
  if (auto *element = dyn_cast<ArraySubscriptExpr>(statement))
    return {element->getBase(), element->getIdx()};
  if (auto *call = dyn_cast<CXXOperatorCallExpr>(statement);
      call && call->getOperator() == OO_Subscript && call->getNumArgs() == 2)
    return {call->getArg(0), call->getArg(1)};
  auto *sum = dyn_cast<BinaryOperator>(statement);
  if (sum && sum->getOpcode() == BO_Add && sum->getLHS()->getType()->isPointerType())
    return {sum->getLHS(), sum->getRHS()};
  return {};
}

bool isSameCode(const Stmt *first, const Stmt *second, const ASTContext &context) {
  llvm::FoldingSetNodeID one, other;
  first->Profile(one, context, /*Canonical=*/true);
  second->Profile(other, context, /*Canonical=*/true);
  return one == other;
}

bool mentions(Stmt *statement, const ValueDecl *variable) {
  return statement &&
         anyPart(statement, [&](Stmt *part) { return declarationNamedBy(part) == variable; });
}

bool isOnlyRead(const ValueDecl *variable, Stmt *statement) {
  return onlyReads(variable, statement, false);
}

llvm::SetVector<VarDecl *> outsideVariablesOf(Stmt *statement) {
  llvm::SetVector<VarDecl *> used;
  llvm::DenseSet<const Decl *> declared;
  anyPart(statement, [&](Stmt *part) {
    if (auto *declarations = dyn_cast<DeclStmt>(part))
      declared.insert(declarations->decl_begin(), declarations->decl_end());
    if (auto *reference = dyn_cast<DeclRefExpr>(part); reference && !reference->isNonOdrUse())
      if (auto *variable = dyn_cast<VarDecl>(reference->getDecl()))
        used.insert(variable);
    return false;
  });
  used.remove_if([&](const VarDecl *variable) { return declared.contains(variable); });
  return used;
}

const ValueDecl *counterOf(const Stmt *loop) {
  const auto *plain = dyn_cast<ForStmt>(loop);
  const Stmt *start = plain ? plain->getInit() : nullptr;
  if (const auto *declarations = dyn_cast_or_null<DeclStmt>(start))
    return dyn_cast<VarDecl>(*declarations->decl_begin());
  if (const auto *expression = dyn_cast_or_null<Expr>(start))
    start = expression->IgnoreImplicit();
  if (const auto *overloaded = dyn_cast_or_null<CXXOperatorCallExpr>(start))
    return declarationNamedBy(overloaded->getArg(0));
  const auto *assignment = dyn_cast_or_null<BinaryOperator>(start);
  return assignment ? declarationNamedBy(assignment->getLHS()) : nullptr;
}

SmallVector<Expr *> topExpressionsOf(Stmt *loop) {
  SmallVector<Expr *> found;
  addTopExpressions(*bodyOfFor(loop), found);
  return found;
}

} // namespace tornado
