#include "Liveness.h"

#include "Mentions.h"
#include "Reach.h"
#include "Reductions.h"

using namespace clang;

namespace tornado {
namespace {

bool hasCaseOfOuterSwitch(Stmt *statement) {
  return isa<SwitchCase>(statement) ||
         (!isa<SwitchStmt>(statement) && llvm::any_of(partsOf(statement), hasCaseOfOuterSwitch));
}

class LeftValue {
public:
  LeftValue(const VarDecl &variable, const Stmt *loop, ArrayRef<const Stmt *> excused = {})
      : variable(variable), loop(loop), excused(excused) {}

  /// `isThere` says whether the variable may hold the loop's value before the statement. Returns
  /// the same for after it.
  bool follow(Stmt *statement, bool isThere) {
    if (!statement || isRead || llvm::is_contained(excused, statement))
      return isThere;
    if (auto *declarations = dyn_cast<DeclStmt>(statement);
        declarations && llvm::is_contained(declarations->decls(), &variable))
      isThere = false;
    if (auto *operation = dyn_cast<BinaryOperator>(statement)) {
      if (operation->getOpcode() == BO_Assign && names(operation->getLHS()->IgnoreParens()))
        return follow(operation->getRHS(), isThere), false;
      if (operation->isCommaOp())
        return follow(operation->getRHS(), follow(operation->getLHS(), isThere));
    }
    isRead |= names(statement) && isThere;
    SmallVector<Stmt *> parts = partsOf(statement);
    if (isa<CompoundStmt>(statement)) {
      // A `case` may be jumped to from the start of its block.
      const bool wasThere = isThere;
      for (Stmt *part : parts)
        isThere = follow(part, isThere || (wasThere && hasCaseOfOuterSwitch(part)));
      return isThere;
    }
    if (auto *repeated = dyn_cast<ForStmt>(statement); repeated && repeated->getInit())
      isThere = follow(parts.front(), isThere), parts.erase(parts.begin());
    // The other parts may or may not run, in any order, and be left by a jump at any point.
    if (!isa<Expr, IfStmt, AttributedStmt>(statement) && statement != loop &&
        anyPart(statement, [&](Stmt *part) { return part == loop; }))
      isThere = true;
    bool isThereAfter = isThere || statement == loop;
    for (Stmt *part : parts)
      isThereAfter |= follow(part, isThere);
    return isThereAfter;
  }

  bool isRead = false;

private:
  bool names(const Stmt *statement) const {
    const auto *reference = dyn_cast<DeclRefExpr>(statement);
    return reference && reference->getDecl() == &variable;
  }

  const VarDecl &variable;
  const Stmt *loop;
  ArrayRef<const Stmt *> excused;
};

} // namespace

bool isOverwrittenAfter(const VarDecl &variable, const Stmt *loop, Stmt *body,
                        ArrayRef<const Stmt *> excused) {
  bool hasLoop = false;
  if (anyPart(body,
              [&](Stmt *part) {
                hasLoop |= part == loop;
                return isa<LabelStmt, SwitchStmt, StmtExpr>(part) &&
                       anyPart(part,
                               [&](Stmt *inner) { return isa<LabelStmt>(inner) || inner == loop; });
              }) ||
      !hasLoop)
    return false;
  LeftValue value(variable, loop, excused);
  value.follow(body, false);
  return !value.isRead;
}

bool mayCountAcrossIterations(VarDecl &variable, Stmt *loop) {
  QualType type = variable.getType().getNonReferenceType();
  Stmt *body = partsOf(loop).back();
  if (!(type->isIntegralOrEnumerationType() || type->isPointerType()) ||
      counterOf(loop) == &variable || isOnlyRead(&variable, body))
    return false;
  LeftValue earlier(variable, nullptr);
  earlier.follow(body, true);
  SmallVector<Expr *> unconditional = topExpressionsOf(loop);
  // Only a choice of a new value cannot step it. Any other change may, also through a reference.
  std::function<bool(Stmt *)> steps = [&](Stmt *part) {
    if (auto *binary = dyn_cast<BinaryOperator>(part);
        binary && binary->getOpcode() == BO_Assign &&
        declarationNamedBy(binary->getLHS()) == &variable)
      return mentions(binary->getRHS(), &variable) || llvm::is_contained(unconditional, binary);
    return !isOnlyRead(&variable, part) &&
           (declarationNamedBy(part) == &variable || isa<LambdaExpr>(part) ||
            llvm::any_of(partsOf(part), steps));
  };
  constexpr StringRef operators[] = {"+", "*", "min", "max", "&", "|", "^", "&&", "||"};
  return earlier.isRead && steps(body) && llvm::none_of(operators, [&](StringRef op) {
           return matchReduction(&variable, op, loop).has_value();
         });
}

} // namespace tornado
