// What runs when a variable of a guarded function begins and ends.
#ifndef TORNADO_LIB_FRONTEND_LIFETIMES_H
#define TORNADO_LIB_FRONTEND_LIFETIMES_H

#include "GuardPoints.h"

namespace tornado {

llvm::SmallVector<clang::VarDecl *> variablesOf(clang::Stmt *statement);

/// Declares a local variable as the statement does a static one. Null if that would not be the
/// same.
clang::Stmt *asLocalDeclaration(clang::Stmt *declarations, clang::FunctionDecl &function);

/// What runs when the variable's scope ends.
GuardedCode endOf(clang::VarDecl &variable);

bool runsCodeAtEnd(clang::VarDecl *variable);

/// Whether the statement is a `return` of that variable.
bool returns(clang::Stmt *statement, const clang::VarDecl &variable);

/// Whether a variable of the outermost block can end, other than by an exception that is under way.
bool mayEndUnreturned(const clang::VarDecl &variable, const clang::FunctionDecl &function);

bool holdsArray(clang::QualType type);

} // namespace tornado

#endif
