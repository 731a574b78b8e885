// Questions about where a statement names a variable, and what it does with it there.
#ifndef TORNADO_LIB_FRONTEND_MENTIONS_H
#define TORNADO_LIB_FRONTEND_MENTIONS_H

#include "Clang.h"

namespace tornado {

/// Null unless the statement is only a name or a member of `this`, with parentheses and implicit
/// conversions.
const clang::ValueDecl *declarationNamedBy(const clang::Stmt *statement);

/// The array and the subscript, if it is an element or its address.
std::pair<clang::Expr *, clang::Expr *> asElement(clang::Stmt *statement);

bool isSameCode(const clang::Stmt *first, const clang::Stmt *second,
                const clang::ASTContext &context);

bool mentions(clang::Stmt *statement, const clang::ValueDecl *variable);

/// Whether all mentions only take values out of the variable.
bool isOnlyRead(const clang::ValueDecl *variable, clang::Stmt *statement);

/// The variables that the statement uses and does not declare.
llvm::SetVector<clang::VarDecl *> outsideVariablesOf(clang::Stmt *statement);

/// The variable that a `for` assigns or declares first, or null.
const clang::ValueDecl *counterOf(const clang::Stmt *loop);

/// The statements of a loop's body that stand under no condition of their own.
llvm::SmallVector<clang::Expr *> topExpressionsOf(clang::Stmt *loop);

} // namespace tornado

#endif
