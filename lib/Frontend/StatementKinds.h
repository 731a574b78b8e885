// What a statement of the host is like, as far as that decides whether and where it gets a guard.
#ifndef TORNADO_LIB_FRONTEND_STATEMENTKINDS_H
#define TORNADO_LIB_FRONTEND_STATEMENTKINDS_H

#include "Source.h"

namespace tornado {

/// The parts of a `for`, `while`, `do`, `if` or `switch`.
struct Control {
  clang::Stmt *initialiser = nullptr;
  clang::VarDecl *variable = nullptr;
  llvm::SmallVector<clang::Expr *> expressions;
  llvm::SmallVector<clang::Stmt *> bodies;
  bool isLoop = true;
};

std::optional<Control> asControl(clang::Stmt *statement);

/// Whether it would mean something else in another function, or cannot be emitted twice.
bool resistsOutlining(clang::Stmt *statement);

/// Whether stepping through the range reads nothing that a kernel could have written.
bool stepsWithoutReading(clang::CXXForRangeStmt &loop);

/// Local scalars never stay on a device, so code that uses nothing else needs no guard.
bool touchesMemory(clang::Stmt *statement);

/// With the semicolon, which most statements' ranges leave out.
std::optional<unsigned> lastTokenOf(clang::Stmt *statement, const Source &source);

/// Whether other threads may run, or be waited for, within these tokens.
bool hasTeamPragma(TokenRange range, const Source &source);

} // namespace tornado

#endif
