// Makes nodes of the syntax tree that stand at one place in the user's source.
#ifndef TORNADO_LIB_FRONTEND_NODEMAKER_H
#define TORNADO_LIB_FRONTEND_NODEMAKER_H

#include "Clang.h"

namespace tornado {

class NodeMaker {
public:
  NodeMaker(clang::SourceRange range, clang::ASTContext &context)
      : context(context), location(range.getBegin()), end(range.getEnd()) {}

protected:
  clang::Expr *convert(clang::Expr *operand, clang::QualType type, clang::CastKind kind);
  clang::Expr *unary(clang::UnaryOperatorKind kind, clang::Expr *operand, clang::QualType type,
                     clang::SourceLocation at);
  clang::Expr *integer(std::uint64_t value, clang::QualType type);
  clang::Stmt *block(llvm::ArrayRef<clang::Stmt *> statements);
  clang::Expr *call(const char *marker, llvm::ArrayRef<clang::Expr *> arguments);

  clang::ASTContext &context;
  clang::SourceLocation location, end;
};

} // namespace tornado

#endif
