#include "PragmaMaker.h"

#include "tornado/Support/Outlined.h"

using namespace clang;

namespace tornado {

Stmt *PragmaMaker::numbered(const char *marker, unsigned pragma, Stmt *statement) {
  Expr *items = comma(call(marker, {integer(pragma, context.IntTy)}));
  return ifElse(binary(BO_LAnd, integer(0, context.IntTy), items), statement);
}

Stmt *PragmaMaker::atomic(Stmt *statement) {
  return ifElse(comma(call(marker::atomic, {})), statement);
}

Expr *PragmaMaker::binary(BinaryOperatorKind kind, Expr *left, Expr *right) {
  return BinaryOperator::Create(context, left, right, kind, context.IntTy, VK_PRValue, OK_Ordinary,
                                location, {});
}

Expr *PragmaMaker::comma(Expr *first) { return binary(BO_Comma, first, integer(0, context.IntTy)); }

Stmt *PragmaMaker::ifElse(Expr *test, Stmt *statement) {
  return IfStmt::Create(context, location, IfStatementKind::Ordinary, nullptr, nullptr, test,
                        location, location, block({}), location, statement);
}

} // namespace tornado
