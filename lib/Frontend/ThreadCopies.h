// Writes into an outlined loop what the data-sharing clauses in it mean, since Clang has ignored
// them. The loop then runs as it would on a team of one thread.
#ifndef TORNADO_LIB_FRONTEND_THREADCOPIES_H
#define TORNADO_LIB_FRONTEND_THREADCOPIES_H

#include "DataSharing.h"
#include "FunctionMaker.h"

namespace tornado {

class ThreadCopies : NodeMaker {
public:
  /// Throws Refusal.
  ThreadCopies(const MarkedLoop &marked, FunctionMaker &maker, clang::Sema &sema,
               const Source &source);

  /// A block that declares the loop's copies in `function`, and then runs it.
  clang::Stmt *wrap(clang::FunctionDecl *function);

private:
  void wrapInnerLoops(clang::Stmt *statement, clang::FunctionDecl *function);
  clang::Stmt *wrap(clang::Stmt *statement, const DataSharing &sharing,
                    clang::FunctionDecl *function, llvm::StringRef suffix);
  clang::VarDecl *declareCopy(const clang::VarDecl &original, clang::FunctionDecl *function,
                              llvm::StringRef suffix);
  clang::Expr *combine(const ClauseReduction &reduction, clang::Expr *value);
  clang::Expr *binary(clang::BinaryOperatorKind kind, clang::Expr *left, clang::Expr *right);

  const MarkedLoop &marked;
  FunctionMaker &maker;
  clang::Sema &sema;
  /// For the loop itself, and for each loop in it.
  llvm::DenseMap<const clang::Stmt *, DataSharing> sharings;
};

} // namespace tornado

#endif
