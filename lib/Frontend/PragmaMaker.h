#ifndef TORNADO_LIB_FRONTEND_PRAGMAMAKER_H
#define TORNADO_LIB_FRONTEND_PRAGMAMAKER_H

#include "NodeMaker.h"

namespace tornado {

/// Builds the statements that the pragmas' handler would have had the parser make.
class PragmaMaker : NodeMaker {
public:
  using NodeMaker::NodeMaker;

  clang::Stmt *numbered(const char *marker, unsigned pragma, clang::Stmt *statement);
  clang::Stmt *atomic(clang::Stmt *statement);

private:
  clang::Expr *binary(clang::BinaryOperatorKind kind, clang::Expr *left, clang::Expr *right);
  clang::Expr *comma(clang::Expr *first);
  clang::Stmt *ifElse(clang::Expr *test, clang::Stmt *statement);
};

} // namespace tornado

#endif
